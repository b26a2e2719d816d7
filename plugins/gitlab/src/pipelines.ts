import { type ForgeApi, onStatus, type PullRequestCheck } from "railyard/plugin";
import { z } from "zod";
import { type MergeRequest, projectAt } from "./shapes.ts";

const jobSchema = z.object({ name: z.string(), allow_failure: z.boolean(), web_url: z.string() });
const commitSchema = z.object({ parent_ids: z.string().array() });

/** The pipeline is one check. Once it has failed, the jobs that made it fail take its place. */
export async function checksOf(
  api: ForgeApi,
  { sha, head_pipeline: pipeline }: MergeRequest,
): Promise<PullRequestCheck[]> {
  if (!pipeline || !sha) return [];
  const project = projectAt(pipeline.project_id);
  // Just after a push it is still the last commit's. That of merged results runs on a merge of the head.
  if (pipeline.sha !== sha) {
    const route = `${project}/repository/commits/${pipeline.sha}`;
    const parents = (await api.get(route, commitSchema).catch(onStatus([404], null)))?.parent_ids;
    if (parents?.[1] !== sha) return [];
  }
  const whole = { name: "pipeline", url: pipeline.web_url };
  if (pipeline.status !== "failed")
    return [{ ...whole, state: ["success", "skipped"].includes(pipeline.status) ? "passed" : "pending" }];
  const jobs = await api
    .all(`${project}/pipelines/${pipeline.id}/jobs?scope[]=failed&per_page=100`, jobSchema)
    .catch(onStatus([403, 404], []));
  const causes = jobs.filter((job) => !job.allow_failure).map(({ name, web_url: url }) => ({ name, url }));
  return (causes.length > 0 ? causes : [whole]).map((check) => ({ ...check, state: "failed" }));
}

/** The runner's marks for folding, and its time and stream before a line. */
const MARKS = /section_(?:start|end):\d+:\S+\r|^\d{4}-\d\d-\d\dT[\d:.]+Z [\da-f]{2}[OE][ +]/gm;

/** A fork's jobs are in the fork, so the project is taken from the job's address. */
export async function logOf(api: ForgeApi, server: string, url: string | null) {
  const [, path, job] = /^https?:\/\/[^/]+(\/.+)\/-\/jobs\/(\d+)$/.exec(url ?? "") ?? [];
  if (!path || !job) return null;
  const project = projectAt(path.slice(new URL(`${server}/`).pathname.length));
  const trace = await api.text(`${project}/jobs/${job}/trace`);
  return trace?.replace(MARKS, "") ?? null;
}
