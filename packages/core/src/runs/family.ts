import type { Call } from "../pricing/call.ts";
import type { Reader } from "../storage/store.ts";
import type { Attempt } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import { hasEnded, type Run } from "./run.ts";

/** A run, the parts into which it has split, and theirs. */
export const withParts = (reader: Reader, run: Run): Run[] => [
  run,
  ...reader.runs.parts(run.id).flatMap((part) => withParts(reader, part)),
];

function rootOf(reader: Reader, run: Run): Run {
  const parent = run.parentId === null ? undefined : reader.runs.get(run.parentId);
  return parent ? rootOf(reader, parent) : run;
}

/** All runs that came of one launch, and so share its limits. */
export const familyOf = (reader: Reader, run: Run) => withParts(reader, rootOf(reader, run));

const callsOf = (reader: Reader, runs: readonly Run[]): Call[] =>
  runs.flatMap(({ id }) => reader.calls.of(id)).toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));

/** What a run has cost. */
export const callsWithParts = (reader: Reader, run: Run) => callsOf(reader, withParts(reader, run));

/** What counts against a run's limits. */
export const familyCalls = (reader: Reader, run: Run) => callsOf(reader, familyOf(reader, run));

/** Parts use the variables of the launch, which are held and fingerprinted under the id of its run. */
export const launchedAs = (runId: string, frozen: Frozen) => frozen.fork?.rootId ?? runId;

export const latestFork = (attempts: readonly Attempt[]) => attempts.findLast(({ result }) => result?.facts?.fork);

/** Those of the run's latest split. */
export function currentParts(reader: Reader, runId: string, attempts: readonly Attempt[]) {
  const fork = latestFork(attempts);
  return fork ? reader.runs.parts(runId).filter(({ part }) => part?.attempt === fork.fence) : [];
}

export const openParts = (reader: Reader, runId: string) => reader.runs.parts(runId).filter((part) => !hasEnded(part));

/** Of parts that wait, one that needs a person comes before one that goes on by itself. */
export const foremost = (parts: readonly Run[]) => parts.find(({ resumeAt }) => resumeAt === null) ?? parts[0];
