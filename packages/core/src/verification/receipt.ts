import { z } from "zod";
import type { Variables } from "../settings/environment.ts";
import { digest } from "../text/digest.ts";
import { type Command, commandResultSchema, succeeded } from "./command.ts";

/** The host's record of running checks against one git tree. */
export const receiptSchema = z
  .object({
    id: z.string(),
    runId: z.string(),
    attemptId: z.string(),
    tree: z.string(),
    /** Each declared variable with a salted hash of its value, or null if it was not set. */
    variables: z.record(z.string(), z.string().nullable()),
    checks: z.array(commandResultSchema),
    /** False if the checks changed the tree while they ran: they then prove nothing about it. */
    stable: z.boolean(),
    createdAt: z.string(),
  })
  .meta({ id: "Receipt" });
export type Receipt = z.infer<typeof receiptSchema>;

export const fingerprintVariables = (names: readonly string[], env: Variables, salt: string): Receipt["variables"] =>
  Object.fromEntries(
    names.toSorted().map((name) => [name, env[name] === undefined ? null : digest([salt, env[name]])]),
  );

const definitions = (checks: readonly Command[]) =>
  JSON.stringify(checks.map(({ run, cwd, timeoutMinutes }) => [run, cwd, timeoutMinutes]));

/** The latest receipt for the tree, if it covers exactly these checks and all of them passed. */
export function proofFor(receipts: readonly Receipt[], tree: string, checks: readonly Command[]) {
  const receipt = receipts.findLast((candidate) => candidate.tree === tree);
  const full = receipt !== undefined && checks.length > 0 && definitions(receipt.checks) === definitions(checks);
  return full && receipt.stable && receipt.checks.every(succeeded) ? receipt : undefined;
}
