import type { ErrorBody } from "../errors.ts";
import type { CheckOrder, RepairEnding } from "../recovery/repair.ts";
import type { StepRef } from "../runs/scheduler.ts";
import type { Variables } from "../settings/environment.ts";
import type { Change, Inspection, PushOrder, Release, ScopedFiles } from "../workspaces/workspace.ts";

type Nothing = Record<string, never>;
type ResultOf<Name extends keyof ScopedFiles> = Awaited<ReturnType<ScopedFiles[Name]>>;

/** What the coordinator can ask of the worker that has a run, each with what it is given and what it gives. */
export interface Requests {
  step: [StepRef, null];
  exists: [Nothing, boolean];
  inspect: [Nothing, Inspection];
  changes: [{ from: string; to: string }, Change[]];
  diff: [{ from: string; tree: string; excluded: readonly string[]; below?: string }, string];
  snapshot: [{ name: string; tree: string }, string];
  list: [{ path: string }, ResultOf<"list">];
  read: [{ path: string }, ResultOf<"read">];
  replace: [{ path: string; hash: string; text: string }, null];
  release: [{ tree: string | null; keepsFiles: boolean; force: boolean }, Release];
  detach: [Nothing, null];
  size: [Nothing, number];
  check: [{ order: CheckOrder; step: StepRef; env: Variables }, RepairEnding];
  prePush: [{ order: PushOrder; env: Variables }, boolean];
}

export interface Request<Name extends keyof Requests = keyof Requests> {
  id: string;
  runId: string;
  name: Name;
  input: Requests[Name][0];
}

export type Reply = { value: unknown } | { refusal: ErrorBody };
