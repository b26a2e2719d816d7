import { FORKED, START, stepIn } from "../loops/loop.ts";
import type { Ports } from "../ports.ts";
import { castOf } from "../providers/cast.ts";
import { copyFor } from "../steering/record.ts";
import { answersIn } from "../steps/briefing.ts";
import { resultsIn } from "../steps/results.ts";
import { allowedOutside } from "../steps/scope.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { freeSlot } from "../workspaces/place.ts";
import { type Attempt, latestFact } from "./attempt.ts";
import { currentParts, latestFork, launchedAs, withParts } from "./family.ts";
import type { Frozen } from "./frozen.ts";
import type { Part } from "./job.ts";
import type { Run } from "./run.ts";
import { moveRun } from "./transitions.ts";

interface Whole {
  run: Run;
  frozen: Frozen;
  attempts: Attempt[];
}

/** Queues a run for each part of the latest split, unless that has been done. */
export function startParts(
  tx: Transaction,
  { clock, ids }: Pick<Ports, "clock" | "ids">,
  { run, frozen, attempts }: Whole,
) {
  const split = latestFork(attempts);
  const tree = split?.result?.facts?.fork?.tree;
  if (!split || !tree || run.cancelRequested || currentParts(tx, run.id, attempts).length > 0) return;
  const facts = {
    plan: latestFact(attempts, "plan"),
    feedback: latestFact(attempts, "feedback"),
    answers: answersIn(attempts),
    results: [...resultsIn(attempts).values()],
    allowedOutside: allowedOutside(attempts),
  };
  for (const fork of frozen.loop.forks?.filter(({ stepId }) => stepId === split.stepId) ?? []) {
    const id = ids.next("run");
    const cast = castOf(frozen.cast, fork);
    const part: Run = {
      ...run,
      id,
      purpose: "branch",
      parentId: run.id,
      part: { name: fork.name, attempt: split.fence },
      title: `${run.title} (${fork.name})`,
      provider: cast.lead.provider,
      status: "queued",
      problem: null,
      fence: 0,
      slot: freeSlot(tx.runs.unfinished().map(({ slot }) => slot)),
      branch: `${run.branch}-${fork.name}-${id.slice(-4)}`,
      hasBranch: false,
      worker: null,
      worktree: null,
      warnings: [],
    };
    moveRun(tx, part, clock.now());
    for (const message of tx.messages.of(run.id)) tx.messages.put(copyFor(id, message));
    const { isCandidate } = fork;
    tx.runs.freeze(id, {
      ...frozen,
      loop: fork.loop,
      cast,
      fork: { rootId: launchedAs(run.id, frozen), tree, facts, isCandidate },
    });
  }
}

/** The parts of the latest split, as the step that joins them needs them. */
export const partsFor = (reader: Reader, runId: string, attempts: readonly Attempt[]): Part[] =>
  currentParts(reader, runId, attempts).map((run) => {
    const { loop, cast } = reader.runs.frozen(run.id);
    return {
      run,
      loop,
      agent: cast.lead,
      attempts: reader.attempts.of(run.id),
      calls: withParts(reader, run).flatMap(({ id }) => reader.calls.of(id)),
      receipts: reader.receipts.of(run.id),
    };
  });

/** It has split and has not taken its parts' work in, so what they still do will count. */
export function awaitsParts({ frozen: { loop }, attempts }: Omit<Whole, "run">) {
  const split = latestFork(attempts);
  const join = loop.edges.find(({ from, on }) => from === split?.stepId && on === FORKED)?.to;
  const isIdle = ({ stepId, result }: Attempt) =>
    stepId === loop.finally ||
    stepIn(loop, stepId)?.kind === START ||
    (stepId === join && result !== null && (result.kind !== "outcome" || result.outcome === "failed"));
  return split !== undefined && attempts.filter(({ fence }) => fence > split.fence).every(isIdle);
}
