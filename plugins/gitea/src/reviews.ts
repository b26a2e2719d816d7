import { type ForgeApi, onStatus, type PullRequests } from "railyard/plugin";
import { z } from "zod";
import { userSchema } from "./shapes.ts";

const remark = { id: z.int(), user: userSchema.nullish(), body: z.string() };
const reviewSchema = z.object({ ...remark, state: z.string(), dismissed: z.boolean(), comments_count: z.int() });
const commentSchema = z.object({
  ...remark,
  path: z.string(),
  position: z.int(),
  original_position: z.int(),
  resolver: userSchema.nullish(),
});

export async function commentsOn(api: ForgeApi, repo: string, number: number): ReturnType<PullRequests["comments"]> {
  const route = `${repo}/pulls/${number}/reviews`;
  const found: Awaited<ReturnType<PullRequests["comments"]>> = [];
  for (const { id, user, body, state, dismissed, comments_count } of await api.all(`${route}?limit=50`, reviewSchema)) {
    if (state === "PENDING") continue;
    if (user && body && !dismissed && (state === "REQUEST_CHANGES" || state === "COMMENT"))
      found.push({ id: `review-${id}`, author: user.login, body, path: null, line: null });
    const onLines = comments_count > 0 ? await api.get(`${route}/${id}/comments`, commentSchema.array()) : [];
    for (const comment of onLines.toSorted((a, b) => a.id - b.id))
      if (comment.user && !comment.resolver)
        found.push({
          id: `comment-${comment.id}`,
          author: comment.user.login,
          body: comment.body,
          path: comment.path,
          line: comment.position || comment.original_position || null,
        });
  }
  return found;
}

const WRITING = ["write", "admin", "owner"];
const teamSchema = z.object({
  id: z.int(),
  permission: z.string(),
  units_map: z.record(z.string(), z.string()).nullish(),
});
const writes = ({ permission, units_map }: z.infer<typeof teamSchema>) =>
  WRITING.includes(units_map?.["repo.code"] ?? permission);

/** Those who can be assigned are the writers, and the members of teams that only read. In doubt, the answer is no. */
async function isPlainlyWriter(api: ForgeApi, repo: string, author: string) {
  const assignees = await api.get(`${repo}/assignees`, userSchema.array());
  if (!assignees.some(({ login }) => login === author)) return false;
  // A person's repository has no teams, and answers 405.
  const teams = await api.get(`${repo}/teams`, teamSchema.array()).catch(onStatus([405], []));
  if (teams.every(writes)) return true;
  for (const { id } of teams.filter(writes)) {
    const route = `teams/${id}/members/${encodeURIComponent(author)}`;
    if (await api.get(route, userSchema).catch(onStatus([403, 404], null))) return true;
  }
  return false;
}

/** Only a repository's administrators may ask what someone else is permitted. */
export async function canWrite(api: ForgeApi, repo: string, author: string) {
  const answer = await api
    .get(`${repo}/collaborators/${encodeURIComponent(author)}/permission`, z.object({ permission: z.string() }))
    .catch(onStatus([404], { permission: "none" }))
    .catch(onStatus([403], null));
  return answer ? WRITING.includes(answer.permission) : isPlainlyWriter(api, repo, author);
}
