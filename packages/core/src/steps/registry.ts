import { START } from "../loops/loop.ts";
import { agentStep } from "./agent.ts";
import { archiveStep } from "./archive.ts";
import { commitStep } from "./commit.ts";
import { conflictsStep } from "./conflicts.ts";
import type { StepKind } from "./context.ts";
import { gateStep } from "./gate.ts";
import { planStep } from "./plan.ts";
import { startStep, teardownStep } from "./prepare.ts";
import { reviewStep } from "./review.ts";
import { verifyStep } from "./verify/step.ts";

export const stepKinds: ReadonlyMap<string, StepKind> = new Map([
  [START, startStep],
  ["plan", planStep],
  ["agent", agentStep],
  ["conflicts", conflictsStep],
  ["verify", verifyStep],
  ["commit", commitStep],
  ["review", reviewStep],
  ["gate", gateStep],
  ["archive", archiveStep],
  ["teardown", teardownStep],
]);
