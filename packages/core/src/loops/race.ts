import type { Settings } from "../settings/settings.ts";
import { withTeardown } from "./closing.ts";
import { edgesOf, END, FORKED, type Loop, PARALLEL, START, step } from "./loop.ts";

/** Has each candidate go through the loop in a run of its own, ranks them, and takes the commit of one. */
export const raceLoop = (loop: Loop, candidates: readonly string[], settings: Settings): Loop =>
  withTeardown(
    {
      id: loop.id,
      steps: [
        step("prepare", START),
        step("race", PARALLEL, { branches: candidates }),
        step("rank", "rank"),
        step("choose", "choose"),
        step("done", END, { outcome: "success" }),
        step("nothing", END, { outcome: "failure" }),
      ],
      edges: edgesOf({
        prepare: { ready: "race" },
        race: { [FORKED]: "rank" },
        rank: { ranked: "choose", failed: "nothing" },
        choose: { chosen: "done" },
      }),
      forks: candidates.map((name) => ({ stepId: "race", name, loop, isCandidate: true })),
    },
    settings,
  );
