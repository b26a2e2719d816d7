import { z } from "zod";
import type { Warning } from "../runs/problem.ts";
import { count, listSome } from "../text/clip.ts";
import { checkSummarySchema } from "./command.ts";

/** What the host has found out about a change, beyond whether its checks pass. */
export const examinationSchema = z
  .object({
    /** Why the last verification ran in a fresh checkout. Null if it ran in the worktree. */
    cleanRoom: z.string().nullable(),
    /** The same checks on the base commit, if they were run there. */
    baseline: z.array(checkSummarySchema).nullable(),
    /** Of the new and changed tests, on the base's code: `red` if any fails there. Null if none were run there. */
    redGreen: z.object({ verdict: z.enum(["red", "green", "unclear"]), failures: z.array(z.string()) }).nullable(),
    weakened: z.array(z.string()),
    /** Tests that do something else than they did. */
    rewritten: z.array(z.string()),
  })
  .meta({ id: "Examination" });
export type Examination = z.infer<typeof examinationSchema>;

/** Found anew from the whole change by each verification, which takes back what no longer holds. */
export const remeasuredCodes = [
  "tests_weakened",
  "tests_pass_on_base",
  "old_failures",
  "baseline_failed",
  "clean_room_failed",
];

/** Their messages name nothing of this machine, so they can be published. */
export const findingCodes = [...remeasuredCodes, "failures_overridden", "flaky", "secret_found", "secret_overridden"];

/** Work with one of these is never pushed, opened or merged without a person. */
export const holdingCodes = ["tests_weakened", "secret_found"];

/** They hold nothing, because a person's own work looks the same, and they name that person's files. */
export const outsideCodes = ["checkout_changed", "refs_changed"];

const MAX_LISTED = 8;

export const weakenedWarnings = (weakened: readonly string[]): Warning[] =>
  weakened.length === 0
    ? []
    : [
        {
          code: "tests_weakened",
          message: `The checks may prove less than they did: ${listSome(weakened, MAX_LISTED, "; ")}.`,
        },
      ];

const RED_GREEN = {
  red: "The new and changed tests fail on the base's code, as a test of the change should",
  green: "The new and changed tests also pass on the base's code, so they do not show that the change works",
  unclear: "The base's checks fail already, so it is not known whether the new and changed tests fail there",
};

export const describeRedGreen = ({ verdict, failures }: NonNullable<Examination["redGreen"]>) =>
  `${RED_GREEN[verdict]}${failures.length > 0 ? `: ${listSome(failures, 3)}` : ""}.`;

/** All but the weakening, which is a warning. */
export const examinationNotes = ({ cleanRoom, redGreen, rewritten }: Examination) =>
  [
    cleanRoom !== null && `It was verified in a fresh checkout, because ${cleanRoom}.`,
    redGreen && describeRedGreen(redGreen),
    rewritten.length > 0 &&
      `The change rewrites ${count(rewritten.length, "existing test")}: ${listSome(rewritten, MAX_LISTED)}.`,
  ].filter((note) => typeof note === "string");
