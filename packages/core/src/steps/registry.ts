import { JOIN, PARALLEL, START } from "../loops/loop.ts";
import { chooseStep } from "../races/choose-step.ts";
import { rankStep } from "../races/rank-step.ts";
import { agentStep } from "./agent.ts";
import { archiveStep } from "./archive.ts";
import { commitStep } from "./commit.ts";
import { conditionStep } from "./condition.ts";
import { conflictsStep } from "./conflicts.ts";
import type { StepKind } from "./context.ts";
import { deciderStep } from "./decider.ts";
import { gateStep } from "./gate.ts";
import { openSpecStep } from "./openspec.ts";
import { joinStep, parallelStep } from "./parallel.ts";
import { planStep } from "./plan.ts";
import { pluginStep } from "./plugin.ts";
import { startStep, teardownStep } from "./prepare.ts";
import { reviewStep } from "./review.ts";
import { shellStep } from "./shell.ts";
import { verifyStep } from "./verify/step.ts";

export const stepKinds: ReadonlyMap<string, StepKind> = new Map([
  [START, startStep],
  ["plan", planStep],
  ["agent", agentStep],
  ["shell", shellStep],
  ["decider", deciderStep],
  ["condition", conditionStep],
  [PARALLEL, parallelStep],
  [JOIN, joinStep],
  ["rank", rankStep],
  ["choose", chooseStep],
  ["plugin", pluginStep],
  ["openspec", openSpecStep],
  ["conflicts", conflictsStep],
  ["verify", verifyStep],
  ["commit", commitStep],
  ["review", reviewStep],
  ["gate", gateStep],
  ["archive", archiveStep],
  ["teardown", teardownStep],
]);
