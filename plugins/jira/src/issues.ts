import type { Issue, IssueAddress, IssueEdit, IssuePage, NewIssue, ServiceFailure } from "railyard/plugin";
import { z } from "zod";
import { call, type Context, errorsIn, read } from "./client.ts";
import { type Config, isCloud, siteOf } from "./config.ts";
import { statusOf, statusSchema } from "./statuses.ts";
import { readText, textSchema, writeText } from "./text.ts";

const FIELDS = ["summary", "description", "labels", "priority", "status", "resolution", "issuetype", "updated"];
const PAGE = 100;

/** The first name of each is that of Jira's present scheme. */
const PRIORITIES = [
  ["critical", ["highest", "critical", "blocker", "urgent"]],
  ["high", ["high", "major"]],
  ["medium", ["medium", "normal"]],
  ["low", ["low", "minor", "lowest", "trivial"]],
] as const;

const named = z.object({ name: z.string() });
const addressSchema = z.object({ id: z.string().regex(/^\d+$/), key: z.string() });
const issueSchema = addressSchema.extend({
  fields: z.object({
    summary: z.string().nullish(),
    description: textSchema,
    labels: z.array(z.string()).nullish(),
    priority: named.nullish(),
    status: statusSchema,
    resolution: named.nullish(),
    issuetype: named.extend({ hierarchyLevel: z.number().optional() }),
    updated: z.string(),
  }),
});
type Stored = z.infer<typeof issueSchema>;

const issueOf = (config: Config, { id, key, fields }: Stored): Issue => ({
  id,
  key,
  ref: key,
  url: `${siteOf(config)}/browse/${key}`,
  title: fields.summary ?? "",
  ...readText(fields.description),
  labels: fields.labels ?? [],
  priority:
    PRIORITIES.find(([, names]) => names.some((name) => name === fields.priority?.name.toLowerCase()))?.[0] ?? null,
  status: statusOf(config, fields.status, fields.resolution?.name),
  statusName: fields.status.name,
  updatedAt: fields.updated.replace(/([+-]\d\d)(\d\d)$/, "$1:$2"),
  isTrusted: true,
});

async function search(context: Context, jql: string, at: string) {
  const query = { jql: `${jql} ORDER BY updated DESC, key DESC`, fields: FIELDS, maxResults: PAGE };
  const page = z.object({ issues: z.array(issueSchema) });
  if (isCloud(context.config)) {
    const shape = page.extend({ nextPageToken: z.string().nullish() });
    const { issues, nextPageToken } = await read(shape, context, "search/jql", "POST", {
      ...query,
      nextPageToken: at || undefined,
    });
    return { issues, next: nextPageToken || null };
  }
  // The server may give fewer than were asked for.
  const { issues, total } = await read(page.extend({ total: z.number() }), context, "search", "POST", {
    ...query,
    startAt: Number(at),
  });
  const end = Number(at) + issues.length;
  return { issues, next: issues.length > 0 && end < total ? String(end) : null };
}

/** With a filter, changes take two searches: those that are wanted, and then all, since a linked issue may have left it. */
export async function list(
  { since, page }: { since: string | null; page: string | null },
  context: Context,
): Promise<IssuePage> {
  const { config } = context;
  const [, part = "wanted", at = ""] = /^(\w+) (.*)$/s.exec(page ?? "") ?? [];
  // A date in quotes would be read in the time zone of the user's profile. Milliseconds have none.
  const scope = `project = "${config.project}" AND ${since ? `updated >= ${Date.parse(since)}` : "statusCategory != Done"}`;
  const { issues, next } = await search(
    context,
    part === "wanted" && config.filter ? `${scope} AND (${config.filter})` : scope,
    at,
  );
  const isEpic = ({ fields: { issuetype } }: Stored) =>
    issuetype.name === "Epic" || (issuetype.hierarchyLevel ?? 0) > 0;
  return {
    issues: issues.map((one) => ({ ...issueOf(config, one), isWanted: part === "wanted" && !isEpic(one) })),
    next: next ? `${part} ${next}` : part === "wanted" && config.filter && since ? "all " : null,
  };
}

const stored = (id: string, context: Context) => read(issueSchema, context, `issue/${id}?fields=${FIELDS.join()}`);

export const get = ({ id }: IssueAddress, context: Context) =>
  stored(id, context).then(
    (issue) => issueOf(context.config, issue),
    (failure: ServiceFailure) => {
      // A proxy's 404 is not Jira's.
      if (failure.status === 404 && errorsIn(failure).errorMessages.length > 0) return null;
      throw failure;
    },
  );

async function priorityField(priority: Issue["priority"] | undefined, context: Context) {
  if (!priority) return undefined;
  const all = await read(z.array(named), context, "priority");
  const names: readonly string[] = PRIORITIES.find(([own]) => own === priority)?.[1] ?? [];
  return names.flatMap((name) => all.find((one) => one.name.toLowerCase() === name) ?? [])[0];
}

const labelOf = (label: string) => label.replace(/\s+/g, "-");

type Fields = Record<string, unknown>;

/** A project's screens may lack priority or labels, and Jira then refuses the whole request. */
async function sparingly<Value>(
  fields: Fields,
  update: Fields,
  send: (body: { fields: Fields; update: Fields }) => Promise<Value>,
) {
  try {
    return await send({ fields, update });
  } catch (failure) {
    const refused = Object.keys(errorsIn(failure as ServiceFailure).errors);
    if (refused.length === 0 || !refused.every((name) => name === "priority" || name === "labels")) throw failure;
    const rest = (all: Fields) =>
      Object.fromEntries(Object.entries(all).filter(([name]) => !refused.some((one) => one === name)));
    return send({ fields: rest(fields), update: rest(update) });
  }
}

export async function create({ title, body, labels, priority, marker }: NewIssue, context: Context) {
  const { config } = context;
  const fields = {
    project: { key: config.project },
    issuetype: { name: config.issueType },
    summary: title.replace(/\s+/g, " "),
    description: writeText(config, body, { marker }),
    labels: labels.length > 0 ? labels.map(labelOf) : undefined,
    priority: await priorityField(priority, context),
  };
  return sparingly(fields, {}, (json) => read(addressSchema, context, "issue", "POST", json));
}

export async function edit(
  { id }: Issue,
  { title, body, priority, addLabels, removeLabels }: IssueEdit,
  context: Context,
) {
  const fields = {
    summary: title?.replace(/\s+/g, " "),
    description:
      body === undefined
        ? undefined
        : writeText(context.config, body, { old: (await stored(id, context)).fields.description }),
    priority: await priorityField(priority, context),
  };
  const labels = [
    ...removeLabels.map((one) => ({ remove: labelOf(one) })),
    ...addLabels.map((one) => ({ add: labelOf(one) })),
  ];
  await sparingly(fields, labels.length > 0 ? { labels } : {}, async (json) => {
    const isEmpty = [...Object.values(json.fields), ...Object.values(json.update)].every(
      (value) => value === undefined,
    );
    if (!isEmpty) await call(context, `issue/${id}`, "PUT", json);
  });
}

export async function comment(
  { id }: IssueAddress,
  { body, marker }: { body: string; marker: string },
  context: Context,
) {
  await call(context, `issue/${id}/comment`, "POST", { body: writeText(context.config, body, { marker }) });
}

export async function hasComment({ id }: IssueAddress, marker: string, context: Context) {
  const shape = z.object({ total: z.number(), comments: z.array(z.object({ body: textSchema })) });
  for (let startAt = 0; ;) {
    const { comments, total } = await read(shape, context, `issue/${id}/comment?startAt=${startAt}&maxResults=${PAGE}`);
    if (comments.some(({ body }) => readText(body).marker === marker)) return true;
    startAt += comments.length;
    if (comments.length === 0 || startAt >= total) return false;
  }
}
