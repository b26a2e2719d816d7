import { type ForgeApi, type ForgeRepository, onStatus, type PullRequest, type PullRequests } from "railyard/plugin";
import { canWrite, commentsOn } from "./discussions.ts";
import { cancelAutoMerge, merge } from "./merge.ts";
import { checksOf, logOf } from "./pipelines.ts";
import { type MergeRequest, mergeRequestSchema, projectAt, projectSchema } from "./shapes.ts";

const DRAFT = /^(?:\s*(?:draft:|\[draft\]|\(draft\)))+\s*/i;
const MAX_TITLE = 255;
/** It is locked while it is being merged. */
const STATES = { opened: "open", locked: "open", closed: "closed", merged: "merged" } as const;

export function mergeRequests(api: ForgeApi, { path, server }: Required<ForgeRepository>): PullRequests {
  const project = projectAt(path);
  const at = (iid: number) => `${project}/merge_requests/${iid}`;
  const read = (iid: number) => api.get(at(iid), mergeRequestSchema);

  async function edit(iid: number, fields: object) {
    await api.send("PUT", at(iid), fields, mergeRequestSchema);
  }

  async function sourceOf({ source_project_id: id, target_project_id }: MergeRequest) {
    if (id === target_project_id) return path;
    const fork = id === null ? null : await api.get(projectAt(id), projectSchema).catch(onStatus([404], null));
    return fork?.path_with_namespace ?? null;
  }

  const described = async (request: MergeRequest): Promise<PullRequest> => ({
    number: request.iid,
    url: request.web_url,
    state: STATES[request.state],
    draft: request.draft,
    body: request.description ?? "",
    baseBranch: request.target_branch,
    headBranch: request.source_branch,
    headCommit: request.sha ?? "",
    headRepository: await sourceOf(request),
    checks: await checksOf(api, request),
  });

  return {
    get: async (iid) => described(await read(iid)),

    async find(branch) {
      const query = `state=all&source_branch=${encodeURIComponent(branch)}&per_page=100`;
      return Promise.all((await api.all(`${project}/merge_requests?${query}`, mergeRequestSchema)).map(described));
    },

    async create({ head, headBranch, baseBranch, title, body }) {
      const target = await api.get(project, projectSchema);
      const fields = {
        source_branch: headBranch,
        target_branch: baseBranch,
        target_project_id: target.id,
        title: Array.from(`Draft: ${title}`).slice(0, MAX_TITLE).join(""),
        description: body,
        squash: target.squash_option === "always" || target.squash_option === "default_on",
      };
      // One from a fork is made in the fork.
      return described(await api.send("POST", `${projectAt(head.path)}/merge_requests`, fields, mergeRequestSchema));
    },

    setBody: (iid, description) => edit(iid, { description }),
    setBase: (iid, target_branch) => edit(iid, { target_branch }),
    close: (iid) => edit(iid, { state_event: "close" }),
    reopen: (iid) => edit(iid, { state_event: "reopen" }),

    async publish(iid) {
      const { draft, title } = await read(iid);
      if (draft) await edit(iid, { title: title.replace(DRAFT, "") });
    },

    merge: (iid, request) => merge(api, project, at(iid), request),
    cancelAutoMerge: (iid) => cancelAutoMerge(api, at(iid)),
    comments: (iid) => commentsOn(api, at(iid)),
    canWrite: (author) => canWrite(api, project, author),
    log: ({ url }) => logOf(api, server, url),
  };
}
