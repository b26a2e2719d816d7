import { z } from "zod";
import { groundRules } from "./prompts/ground-rules.ts";

export const MAX_CONSTANTS = 500;

export const constantSchema = z.object({ name: z.string(), value: z.string() });
export type Constant = z.infer<typeof constantSchema>;

export const fixedConstants: ReadonlyMap<string, string> = new Map([
  ["VERIFICATION_PASS", "VERIFICATION: PASS"],
  ["VERIFICATION_FAIL", "VERIFICATION: FAIL"],
  ["GUARDRAILS", groundRules],
  [
    "ONE_PER_PASS",
    "Take one item in this pass and finish it, with its tests. Leave the others alone: the loop comes back for them.",
  ],
  [
    "REMAINING_RULE",
    "End with a list of everything that is asked for and does not work yet, also what no test covers. If nothing remains, say so.",
  ],
  [
    "MERGE_SAFE",
    "In a conflict, keep what both sides meant to do. If the two cannot both hold, do not choose: ask a person.",
  ],
]);
