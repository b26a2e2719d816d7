import { type Issue, type IssueAddress, type IssueEdit, type IssuePage, type NewIssue, shaped } from "railyard/plugin";
import { z } from "zod";
import { call, type Context, ifMissing, pathOf, relabel } from "./client.ts";
import type { Config } from "./config.ts";
import { namesIn, same, statusOf } from "./statuses.ts";

const MARKER = /<!-- (railyard_\w+) -->/;
const TEAM = ["OWNER", "MEMBER", "COLLABORATOR"];

const issueSchema = z.object({
  id: z.number(),
  number: z.int(),
  repository_url: z.string(),
  html_url: z.string(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  state_reason: z.string().nullish(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
  author_association: z.string().optional(),
  updated_at: z.string(),
  pull_request: z.unknown().optional(),
});
type Stored = z.infer<typeof issueSchema>;

/** At the start, where no code block that was left open can show it. */
const marked = (body: string, marker: string) => `<!-- ${marker} -->\n\n${body}`;

function issueOf(config: Config, stored: Stored): Issue {
  const { id, number, title, labels } = stored;
  const body = (stored.body ?? "").replaceAll("\r\n", "\n");
  const status = statusOf(config, stored.state, stored.state_reason, labels);
  return {
    id: String(id),
    key: `${stored.repository_url.split("/").slice(-2).join("/")}#${number}`,
    ref: `GH-${number}`,
    url: stored.html_url,
    title,
    body: body.replace(MARKER, "").trim(),
    marker: MARKER.exec(body)?.[1] ?? null,
    labels: labels.filter((label) => !same(label, config.inProgressLabel) && !same(label, config.onReviewLabel)),
    priority: null,
    status,
    statusName: namesIn(config)[status],
    updatedAt: stored.updated_at,
    isTrusted: TEAM.includes(stored.author_association ?? ""),
  };
}

export async function examine(context: Context) {
  const { repository, createIssues } = context.config;
  const answer = await call(context, repository).catch(ifMissing);
  if (!answer)
    throw new Error(
      `GitHub has no repository ${repository} that this token may see. Check its name and the token's access.`,
    );
  const found = shaped(
    "GitHub",
    z.object({ full_name: z.string(), has_issues: z.boolean(), private: z.boolean() }),
    answer,
  );
  if (!found.has_issues) throw new Error(`${repository} has its issues turned off. Turn them on in its settings.`);
  await call(context, `${repository}/issues?per_page=1`);
  return `The token reads the issues of ${found.full_name}.${!found.private && createIssues ? " It is public, so anyone can read each new spec." : ""}`;
}

export async function list(
  { since, page }: { since: string | null; page: string | null },
  context: Context,
): Promise<IssuePage> {
  const { config } = context;
  const { label } = config;
  const query = new URLSearchParams({
    state: since ? "all" : "open",
    sort: "updated",
    direction: "desc",
    per_page: "100",
  });
  if (since) query.set("since", since.replace(/\.\d+Z$/, "Z"));
  else if (label && !label.includes(",")) query.set("labels", label);
  const answer = await call(context, page ? new URL(page) : `${config.repository}/issues?${query.toString()}`);
  return {
    // To this API, every pull request is an issue too.
    issues: shaped("GitHub", z.array(issueSchema), answer)
      .filter(({ pull_request }) => !pull_request)
      .map((one) => ({ ...issueOf(config, one), isWanted: !label || one.labels.some((own) => same(own, label)) })),
    next: answer.next?.href ?? null,
  };
}

export async function get(address: IssueAddress, context: Context) {
  const answer = await call(context, pathOf(address)).catch(ifMissing);
  // A token that has lost the repository gets the same answer, and that is no deletion.
  if (!answer && !(await call(context, context.config.repository).catch(ifMissing))) {
    const message = `The token no longer sees ${context.config.repository}. Give it access, or give the connection a new one.`;
    throw Object.assign(new Error(message), { kind: "login" });
  }
  const issue = answer && issueOf(context.config, shaped("GitHub", issueSchema, answer));
  // One that was transferred redirects to another issue.
  return issue?.id === address.id ? issue : null;
}

export async function create({ title, body, labels, marker }: NewIssue, context: Context) {
  const answer = await call(context, `${context.config.repository}/issues`, "POST", {
    title,
    body: marked(body, marker),
    labels,
  });
  return issueOf(context.config, shaped("GitHub", issueSchema, answer));
}

export async function edit(issue: Issue, { title, body, addLabels, removeLabels }: IssueEdit, context: Context) {
  if (title !== undefined || body !== undefined) await call(context, pathOf(issue), "PATCH", { title, body });
  await relabel(issue, addLabels, removeLabels, context);
}

export async function comment(
  issue: IssueAddress,
  { body, marker }: { body: string; marker: string },
  context: Context,
) {
  await call(context, `${pathOf(issue)}/comments`, "POST", { body: marked(body, marker) });
}

export async function hasComment(issue: IssueAddress, marker: string, context: Context) {
  for (let page: string | URL | null = `${pathOf(issue)}/comments?per_page=100`; page;) {
    const answer = await call(context, page);
    if (
      shaped("GitHub", z.array(z.object({ body: z.string().nullish() })), answer).some(({ body }) =>
        body?.includes(marker),
      )
    )
      return true;
    page = answer.next;
  }
  return false;
}
