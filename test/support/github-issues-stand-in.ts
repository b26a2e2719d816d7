// GitHub's REST API for issues, from its reference, where GitHub Enterprise Server has it.
import { issueService } from "./issue-service.ts";

const PAGE = 2;
const MISSING = [404, { message: "Not Found" }];
const LABELS = { in_progress: "in progress", on_review: "in review" };

export async function githubIssuesStandIn({ now }) {
  const issues = [];
  const touch = (issue, changes) => Object.assign(issue, changes, { updated_at: now().replace(/\.\d+Z/, "Z") });

  function add(fields) {
    const number = issues.length + 1;
    const repository_url = `${service.url}/api/v3/repos/acme/shop`;
    const issue = { id: 7000 + number, number, repository_url, html_url: `${service.url}/acme/shop/issues/${number}` };
    issues.push(
      touch(issue, {
        body: null,
        state: "open",
        state_reason: null,
        labels: [],
        author_association: "MEMBER",
        notes: [],
        ...fields,
      }),
    );
    return issue;
  }

  const shown = ({ notes, labels, ...issue }) => ({
    ...issue,
    labels: labels.map((name) => ({ name })),
    comments: notes.length,
  });

  /** GitHub's links name the repository by its id. */
  function paged(all, { path, query }) {
    const page = Number(query.get("page") ?? 1);
    query.set("page", String(page + 1));
    const link = `<${service.url}${path.replace("repos/acme/shop", "repositories/42")}?${query}>; rel="next"`;
    return [200, all.slice((page - 1) * PAGE, page * PAGE), page * PAGE < all.length ? { link } : {}];
  }

  function list(request) {
    const { state = "open", since = "", labels } = Object.fromEntries(request.query);
    const all = issues
      .filter(
        (one) =>
          !one.isDeleted &&
          [one.state, "all"].includes(state) &&
          one.updated_at >= since &&
          (!labels || one.labels.includes(labels)),
      )
      .toSorted((a, b) => b.updated_at.localeCompare(a.updated_at) || b.id - a.id);
    return paged(all.map(shown), request);
  }

  function onIssue(issue, route, request) {
    const { json } = request;
    if (route === "GET ") return [200, shown(issue)];
    if (route === "PATCH ") {
      const { state_reason, ...fields } = json;
      return [
        200,
        shown(touch(issue, json.state && json.state !== issue.state ? { ...fields, state_reason } : fields)),
      ];
    }
    if (route === "GET /comments")
      return paged(
        issue.notes.map((body) => ({ body })),
        request,
      );
    if (route === "POST /comments") return touch(issue, { notes: [...issue.notes, json.body] }) && [201, {}];
    if (route === "POST /labels")
      return touch(issue, { labels: [...new Set([...issue.labels, ...json.labels])] }) && [200, []];
    const name = decodeURIComponent(route.replace("DELETE /labels/", ""));
    return issue.labels.includes(name)
      ? touch(issue, { labels: issue.labels.filter((one) => one !== name) }) && [200, []]
      : MISSING;
  }

  const service = await issueService((request) => {
    const { method, path, headers, json } = request;
    if (headers.authorization !== `Bearer ${it.token}`) return [401, { message: "Bad credentials" }];
    if (headers["x-github-api-version"] !== "2022-11-28" || !headers["user-agent"])
      return [400, { message: "Bad headers" }];
    const [, rest] = /^\/api\/v3\/(?:repos\/acme\/shop|repositories\/42)(.*)$/.exec(path) ?? [];
    if (rest === "") return [200, { full_name: "acme/shop", has_issues: true, private: false }];
    if (rest === "/issues") return method === "GET" ? list(request) : [201, shown(add(json))];
    const [, number, more] = /^\/issues\/(\d+)(.*)$/.exec(rest) ?? [];
    const issue = issues[number - 1];
    if (issue?.isDeleted) return [410, { message: "This issue was deleted" }];
    return issue ? onIssue(issue, `${method} ${more}`, request) : MISSING;
  });

  const isOwn = (label) => !Object.values(LABELS).includes(label);
  function fieldsOf({ status, ...fields }, labels = []) {
    const state_reason = { done: "completed", cancelled: "not_planned" }[status];
    if (!status) return fields;
    return {
      ...fields,
      state: state_reason ? "closed" : "open",
      state_reason,
      labels: [...labels.filter(isOwn), LABELS[status] ?? []].flat(),
    };
  }
  const it = Object.assign(service, {
    kind: "github-issues",
    token: "made-up-github-token",
    issues,
    config: () => ({ url: service.url, repository: "acme/shop", token: it.token }),
    ref: (number) => `GH-${number}`,
    limited: (seconds) => [
      429,
      { message: "You have exceeded a secondary rate limit." },
      { "retry-after": String(seconds) },
    ],
    add: (fields) => add(fieldsOf(fields)),
    addOther: () => add({ title: "A pull request", pull_request: { url: "" } }),
    edit: (number, fields) => touch(issues[number - 1], fieldsOf(fields, issues[number - 1].labels)),
    seen(number) {
      const { title, body, labels, state, state_reason, notes } = issues[number - 1];
      const open =
        Object.keys(LABELS)
          .filter((one) => labels.includes(LABELS[one]))
          .join() || "todo";
      const status = state === "open" ? open : state_reason === "completed" ? "done" : "cancelled";
      return { title, body, labels: labels.filter(isOwn), status, comments: notes };
    },
    comment: (number, words) => issues[number - 1].notes.push(words),
  });
  return it;
}
