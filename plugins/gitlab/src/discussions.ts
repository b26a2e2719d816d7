import { type ForgeApi, onStatus } from "railyard/plugin";
import { z } from "zod";

const DEVELOPER = 30;

const noteSchema = z.object({
  id: z.int(),
  type: z.string().nullable(),
  body: z.string(),
  author: z.object({ username: z.string() }),
  system: z.boolean(),
  internal: z.boolean().optional(),
  resolved: z.boolean().nullish(),
  position: z
    .object({ new_path: z.string().nullish(), new_line: z.int().nullish(), old_line: z.int().nullish() })
    .nullish(),
});

/** The notes of unresolved threads. A lone comment asks for nothing, and an internal one must not reach the description. */
export async function commentsOn(api: ForgeApi, request: string) {
  const discussions = await api.all(`${request}/discussions?per_page=100`, z.object({ notes: noteSchema.array() }));
  return discussions
    .flatMap(({ notes }) => notes)
    .filter(({ type, system, internal, resolved }) => type !== null && !system && !internal && !resolved)
    .toSorted((a, b) => a.id - b.id)
    .map(({ id, author, body, position }) => ({
      id: `note-${id}`,
      author: author.username,
      body,
      path: position?.new_path ?? null,
      line: position?.new_line ?? position?.old_line ?? null,
    }));
}

export async function canWrite(api: ForgeApi, project: string, author: string) {
  const [user] = await api.get(`users?username=${encodeURIComponent(author)}`, z.object({ id: z.int() }).array());
  if (!user) return false;
  // With `all`, membership of a group above counts.
  const member = await api
    .get(`${project}/members/all/${user.id}`, z.object({ access_level: z.int() }))
    .catch(onStatus([404], null));
  return member !== null && member.access_level >= DEVELOPER;
}
