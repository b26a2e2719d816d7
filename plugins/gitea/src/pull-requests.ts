import { type ForgeApi, type ForgeRepository, onStatus, type PullRequests } from "railyard/plugin";
import { checksOf, logOf } from "./checks.ts";
import { cancelAutoMerge, merge } from "./merge.ts";
import { canWrite, commentsOn } from "./reviews.ts";
import { DRAFT, pullSchema, toPullRequest } from "./shapes.ts";

export function pullRequests(api: ForgeApi, { path, server }: Required<ForgeRepository>): PullRequests {
  const repo = `repos/${path.split("/").map(encodeURIComponent).join("/")}`;
  const read = (number: number) => api.get(`${repo}/pulls/${number}`, pullSchema);
  const edit = async (number: number, fields: object) =>
    toPullRequest(await api.send("PATCH", `${repo}/pulls/${number}`, fields, pullSchema));
  const setState = async (number: number, state: "open" | "closed") => {
    if ((await read(number)).state !== state) await edit(number, { state });
  };
  // One that cannot be loaded is listed as null.
  const listed = pullSchema.nullable();

  return {
    async get(number) {
      const pr = toPullRequest(await read(number));
      return { ...pr, checks: pr.headCommit ? await checksOf(api, repo, pr.headCommit, server) : [] };
    },

    // The list has no filter for the head, and is slow, so of the ended ones only the latest are read.
    async find(headBranch) {
      const open = await api.all(`${repo}/pulls?state=open&sort=oldest&limit=50`, listed);
      const ended = await api.get(`${repo}/pulls?state=closed&sort=recentupdate&limit=50&page=1`, listed.array());
      return [...open, ...ended]
        .flatMap((pull) => (pull ? toPullRequest(pull) : []))
        .filter((pr) => pr.headBranch === headBranch);
    },

    async create({ head, headBranch, baseBranch, title, body }) {
      const fork = head.path.toLowerCase() === path.toLowerCase() ? "" : `${head.path.split("/")[0]}:`;
      const fields = { head: fork + headBranch, base: baseBranch, title: `WIP: ${title}`, body };
      return toPullRequest(await api.send("POST", `${repo}/pulls`, fields, pullSchema));
    },

    async setBody(number, body) {
      await edit(number, { body });
    },
    async setBase(number, base) {
      await edit(number, { base });
    },
    close: (number) => setState(number, "closed"),
    reopen: (number) => setState(number, "open"),

    async publish(number) {
      const pull = await read(number);
      if (toPullRequest(pull).draft && (await edit(number, { title: pull.title.replace(DRAFT, "") })).draft)
        throw new Error(`${api.name} still takes it for a draft. Take the mark off its title at ${pull.html_url}.`);
    },

    merge: (number, request) => merge(api, repo, number, request),
    cancelAutoMerge: (number) => cancelAutoMerge(api, repo, number),
    comments: (number) => commentsOn(api, repo, number),
    canWrite: (author) => canWrite(api, repo, author),
    log: ({ url }) => logOf(api, repo, url).catch(onStatus([403, 404], null)),
  };
}
