import { z } from "zod";
import { refuse } from "../errors.ts";
import { MAX_REPOSITORIES, repositoryNameSchema } from "../projects/project.ts";
import { type Settings, variableName } from "../settings/settings.ts";
import {
  checkSummarySchema,
  commandOf,
  type CommandResult,
  commandSchema,
  countsOf,
  describeExit,
  describeTests,
  succeeded,
  summarize,
} from "./command.ts";
import type { NewReceipt } from "./receipt.ts";
import { strongRepairSchema } from "./strong-repair.ts";

const treeSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
const commands = z.array(commandSchema).max(100);

/** A receipt as it is published: enough to run the same checks anywhere, with no output and no value of a variable. */
export const travellingReceiptSchema = z
  .object({
    railyardReceipt: z.literal(1),
    tree: treeSchema,
    cleanRoom: z.boolean(),
    setup: commands,
    teardown: commands,
    variables: z.array(variableName).max(100),
    checks: z
      .array(z.object({ ...commandSchema.shape, ...checkSummarySchema.shape }))
      .min(1)
      .max(100),
    strongRepair: strongRepairSchema.optional(),
    /** For work in several repositories: the trees that lay side by side, each in the folder of its name. */
    together: z
      .array(z.object({ name: repositoryNameSchema, tree: treeSchema, own: z.boolean() }))
      .min(2)
      .max(MAX_REPOSITORIES)
      .optional(),
  })
  .meta({ id: "TravellingReceipt" });
export type TravellingReceipt = z.infer<typeof travellingReceiptSchema>;

export const forTravel = (
  { tree, kind, checks, strongRepair }: NewReceipt,
  { setup, teardown, variables }: Pick<Settings, "setup" | "teardown" | "variables">,
): TravellingReceipt => ({
  railyardReceipt: 1,
  tree,
  cleanRoom: kind === "clean_room",
  setup,
  teardown,
  variables,
  checks: checks.map((check) => ({ ...commandOf(check), ...summarize(check) })),
  ...(strongRepair && { strongRepair }),
});

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** From its JSON, or from a pull request's body, where it has a line of its own. */
export function parseReceipt(text: string) {
  const line = text.split("\n").findLast((one) => one.startsWith('{"railyardReceipt":'));
  const value = parseJson(text.replace(/^\uFEFF/, "")) ?? parseJson(line ?? "");
  if (value === undefined)
    return refuse(
      "receipt_not_found",
      "That text holds no receipt. Give the pull request's body, or a receipt's JSON.",
    );
  const { data, error } = travellingReceiptSchema.safeParse(value);
  const where = error?.issues[0]?.path.join(".");
  return (
    data ??
    refuse(
      "invalid_receipt",
      where === "railyardReceipt"
        ? "That is no receipt of a format that this Railyard reads. If a newer one made it, upgrade."
        : `The receipt cannot be read, at "${where}": ${error.issues[0]?.message}. Get it again from the pull request.`,
    )
  );
}

/** How running the checks again differs from what the receipt says. Durations are not compared. */
export const differencesFrom = ({ checks }: TravellingReceipt, results: readonly CommandResult[]) =>
  checks.flatMap((claimed, index) => {
    const result = results[index];
    if (!result) return `\`${claimed.run}\` did not run, because set-up failed.`;
    if (succeeded(result) !== succeeded(claimed))
      return `\`${claimed.run}\` ${describeExit(result)} here. By the receipt it ${describeExit(claimed)}.`;
    const [here, there] = [describeTests(countsOf(result)), describeTests(claimed.tests)];
    return here === there
      ? []
      : `\`${claimed.run}\` reports ${here || "no tests"} here, and ${there || "no tests"} by the receipt.`;
  });
