import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";

export function findRun(reader: Reader, { runId, projectId }: { runId: string; projectId?: string }) {
  const run = reader.runs.get(runId);
  return run && (projectId === undefined || run.projectId === projectId)
    ? run
    : refuse("runtime_run_not_found", `There is no run ${runId}. \`railyard runs\` lists them.`);
}
