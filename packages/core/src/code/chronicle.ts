import { isRefusal } from "../errors.ts";
import { asDelivered, ownId } from "../joint/shares.ts";
import type { Ports } from "../ports.ts";
import type { Project } from "../projects/project.ts";
import { latestSnapshot } from "../runs/attempt.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { count } from "../text/clip.ts";
import { checkoutOf } from "./place.ts";
import type { RecordedChange } from "./record.ts";

const RUNS_AT_A_TIME = 300;

/**
 * Where a run began and ended in the repository that it is seen from. An update begins at git's own merge, so what that
 * brought in is not the run's. Refs below `refs/railyard/` hold both ends, whatever becomes of the branch.
 */
export function spanOf(reader: Reader, seen: Run) {
  const tree = latestSnapshot(reader.attempts.of(seen.id))?.tree;
  return { from: seen.baseCommit, to: seen.commit ?? (tree ? ownId(seen, tree) : seen.baseCommit) };
}

export async function recordRun(ports: Ports, project: Project, runId: string) {
  const { store } = ports;
  const run = store.read.runs.get(runId);
  if (!run || !hasEnded(run)) return;
  const changes: RecordedChange[] = [];
  let lost = false;
  for (const seen of asDelivered(run)) {
    const repository = project.repositories.find(({ id }) => id === seen.repositoryId);
    const { from, to } = spanOf(store.read, seen);
    const found = repository && from !== to ? await checkoutOf(ports, repository).changes(from, to) : [];
    lost ||= found === null;
    for (const change of found ?? []) changes.push({ ...change, runId, repositoryId: seen.repositoryId });
  }
  store.write((tx) => {
    if (tx.runs.get(runId)?.fence === run.fence) tx.stories.record({ runId, fence: run.fence, lost }, changes);
  });
}

/**
 * Indexes the runs that have ended since anyone last looked, each in one transaction. A run itself does nothing for its
 * story, so it is not slowed, and no crash can leave one half told. Gives what is still missing, as sentences.
 */
export async function catchUp(ports: Ports, project: Project, signal: AbortSignal) {
  const { stories } = ports.store.read;
  const due = stories.unrecorded(project.id);
  const troubles = new Set<string>();
  let recorded = 0;
  for (const runId of due) {
    if (recorded === RUNS_AT_A_TIME) break;
    signal.throwIfAborted();
    try {
      await recordRun(ports, project, runId);
      recorded++;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      troubles.add(error.message);
    }
  }
  const [left, lost] = [due.length - recorded, stories.lost(project.id)];
  const [why = "Ask again for more."] = troubles;
  return [
    ...(left > 0 ? [`The changes of ${count(left, "run")} have not been read yet. ${why}`] : []),
    ...(lost > 0 ? [`The changes of ${count(lost, "run")} are unknown, because git no longer has them.`] : []),
  ];
}
