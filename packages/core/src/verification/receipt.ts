import { z } from "zod";
import type { Variables } from "../settings/environment.ts";
import { digest } from "../text/digest.ts";
import { type Command, commandResultSchema, succeeded } from "./command.ts";
import { strongRepairSchema } from "./strong-repair.ts";

/**
 * Only `worktree` and `clean_room` can prove a tree. `preliminary` is a pass in the worktree that a clean room has to
 * confirm. `baseline` is of the base's tree, `red_green` of the base's code with the change's tests, and `cross` of one
 * candidate's code with another's tests.
 */
export const receiptKinds = [
  "worktree",
  "clean_room",
  "preliminary",
  "quick",
  "baseline",
  "red_green",
  "cross",
] as const;

/** The host's record of running checks against one git tree. */
export const receiptSchema = z
  .object({
    id: z.string(),
    runId: z.string(),
    attemptId: z.string(),
    kind: z.enum(receiptKinds),
    tree: z.string(),
    /** Each declared variable with a salted hash of its value, or null if it was not set. */
    variables: z.record(z.string(), z.string().nullable()),
    checks: z.array(commandResultSchema),
    /** False if the checks changed the tree while they ran: they then prove nothing about it. */
    stable: z.boolean(),
    /** Checks failed, and a person has chosen to deliver over each of those failures. */
    excused: z.boolean(),
    /** As it stood when the checks ran. Null for a run without a strong repairer. */
    strongRepair: strongRepairSchema.nullable(),
    createdAt: z.string(),
  })
  .meta({ id: "Receipt" });
export type Receipt = z.infer<typeof receiptSchema>;
export type NewReceipt = Omit<Receipt, "id" | "runId" | "attemptId" | "createdAt">;

export const fingerprintVariables = (names: readonly string[], env: Variables, salt: string): Receipt["variables"] =>
  Object.fromEntries(
    names.toSorted().map((name) => [name, env[name] === undefined ? null : digest([salt, env[name]])]),
  );

const definitions = (checks: readonly Command[]) =>
  JSON.stringify(checks.map(({ run, cwd, timeoutMinutes, report }) => [run, cwd, timeoutMinutes, report]));

export const areSameCommands = (a: readonly Command[], b: readonly Command[]) => definitions(a) === definitions(b);

/** It is about the run's own files, where the others are there to be compared with. */
export const isOfWork = ({ kind }: Pick<Receipt, "kind">) => !["baseline", "red_green", "cross"].includes(kind);

export const latestOfWork = (receipts: readonly Receipt[]) => receipts.findLast(isOfWork);

export const isClear = ({ checks, excused }: NewReceipt) => excused || checks.every(succeeded);

/** The latest receipt for the tree, if it covers exactly these checks and each of them passed or was excused. */
export function clearanceFor<One extends NewReceipt>(
  receipts: readonly One[],
  tree: string,
  checks: readonly Command[],
) {
  const receipt = receipts.findLast((candidate) => candidate.tree === tree && isOfWork(candidate));
  if (receipt?.kind !== "worktree" && receipt?.kind !== "clean_room") return undefined;
  const full = checks.length > 0 && areSameCommands(receipt.checks, checks);
  return full && receipt.stable && isClear(receipt) ? receipt : undefined;
}

/** The same, with nothing excused. */
export function proofFor(receipts: readonly Receipt[], tree: string, checks: readonly Command[]) {
  const receipt = clearanceFor(receipts, tree, checks);
  return receipt?.checks.every(succeeded) ? receipt : undefined;
}
