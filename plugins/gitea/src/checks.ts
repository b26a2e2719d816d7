import type { ForgeApi, PullRequestCheck } from "railyard/plugin";
import { z } from "zod";

const statusSchema = z.object({
  id: z.int(),
  context: z.string(),
  status: z.string(),
  description: z.string().nullish(),
  target_url: z.string().nullish(),
});

function stateOf({ status, description }: z.infer<typeof statusSchema>): PullRequestCheck["state"] {
  if (["success", "skipped", "warning"].includes(status)) return "passed";
  // A cancelled job is reported as a failure, and has nothing in it to repair.
  return ["failure", "error"].includes(status) && description !== "Has been cancelled" ? "failed" : "pending";
}

/** The latest status of each name. */
export async function checksOf(api: ForgeApi, repo: string, commit: string, server: string) {
  const statuses = await api.all(`${repo}/commits/${commit}/statuses?limit=50`, statusSchema);
  const latest = new Map(statuses.toSorted((a, b) => a.id - b.id).map((status) => [status.context, status]));
  return [...latest.values()].map((status): PullRequestCheck => {
    const url = status.target_url || null;
    return {
      name: status.context || "check",
      state: stateOf(status),
      url: url?.startsWith("/") ? new URL(server).origin + url : url,
    };
  });
}

const linked = z.object({ id: z.int(), html_url: z.string() });
/** Forgejo lists its runs too, and a log is not worth failing for. */
const runsSchema = z
  .object({ workflow_runs: linked.array() })
  .transform(({ workflow_runs }) => workflow_runs)
  .catch([]);

/** The log of a job of Gitea Actions. Its address has a run's number, and the API wants the run's id. */
export async function logOf(api: ForgeApi, repo: string, url: string | null) {
  const [ofJob, number] = /\/actions\/runs\/(\d+)\/jobs\/\d+$/.exec(url ?? "") ?? [];
  if (!ofJob) return null;
  // Only owners may list runs.
  const runs = await api.get(`${repo}/actions/runs?limit=50&page=1`, runsSchema);
  const run = runs.find(({ html_url }) => html_url.endsWith(`/actions/runs/${number}`));
  if (!run) return null;
  const { jobs } = await api.get(
    `${repo}/actions/runs/${run.id}/jobs?limit=50&page=1`,
    z.object({ jobs: linked.array() }),
  );
  const job = jobs.find(({ html_url }) => html_url.endsWith(ofJob));
  return job ? api.text(`${repo}/actions/jobs/${job.id}/logs`) : null;
}
