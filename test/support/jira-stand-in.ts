// Jira's REST API, from its references: version 3 of Jira Cloud, and version 2 of Data Center.
import { issueService } from "./issue-service.ts";

const PAGE = 2;
const CATEGORIES = {
  "To Do": "new",
  "In Progress": "indeterminate",
  Blocked: "indeterminate",
  "In Review": "indeterminate",
  Done: "done",
};
const WORKFLOW = {
  "To Do": ["Blocked", "In Progress"],
  Blocked: ["To Do"],
  "In Progress": ["To Do", "Blocked", "In Review"],
  "In Review": ["In Progress", "Done"],
  Done: ["To Do"],
};
const RESOLUTIONS = ["Won't Do", "Done"].map((name, id) => ({ id: String(id), name }));

const statusOf = (name) => ({ name, statusCategory: { key: CATEGORIES[name] } });
const refused = (message, status = 400) => [status, { errorMessages: [message], errors: {} }];
const refusedField = (field, message) => [400, { errorMessages: [], errors: { [field]: message } }];
const isNode = (node) => (node.type === "text" ? node.text !== "" : (node.content ?? []).every(isNode));
const wordsIn = (node) =>
  typeof node === "string" ? node : (node?.text ?? node?.content?.map(wordsIn).join("\n") ?? "");

export async function jiraStandIn({ cloud, now }) {
  const issues = [];
  const base = cloud ? "/rest/api/3/" : "/jira/rest/api/2/";
  const priorities = cloud ? ["Highest", "High", "Medium", "Low", "Lowest"] : ["Blocker", "Critical", "Major", "Minor"];
  const isText = (value) =>
    cloud ? value?.type === "doc" && value.version === 1 && isNode(value) : typeof value === "string";
  const textOf = (words) =>
    cloud
      ? { type: "doc", version: 1, content: [{ type: "paragraph", content: [{ type: "text", text: words }] }] }
      : words;
  const touch = (issue, changes) => Object.assign(issue, changes, { updated: Date.parse(now()) });

  function add(fields) {
    const number = issues.length + 1;
    const issue = {
      id: String(10_000 + number),
      key: `SHOP-${number}`,
      status: "To Do",
      type: "Task",
      labels: [],
      comments: [],
    };
    issues.push(
      touch(issue, {
        description: null,
        priority: { name: priorities[2] },
        ...fields,
        indexed: Date.parse(now()) + it.lag,
      }),
    );
    return issue;
  }

  const shown = ({ id, key, summary, description, labels, priority, status, resolution, type, updated }) => ({
    id,
    key,
    fields: {
      summary,
      description,
      labels,
      priority,
      status: statusOf(status),
      resolution: resolution ?? null,
      issuetype: { id: type, name: type },
      project: { key: "SHOP" },
      // The user's profile is nine hours ahead.
      updated: new Date(updated + 9 * 3_600_000).toISOString().replace("Z", "+0900"),
    },
  });

  function matching(jql) {
    const [, since, label] =
      /^project = "SHOP" AND (?:statusCategory != Done|updated >= (\d+))(?: AND \(labels = (\w+)\))? ORDER BY updated DESC, key DESC$/.exec(
        jql,
      ) ?? [null, NaN];
    if (Number.isNaN(since)) return undefined;
    return issues
      .filter((one) => !one.isDeleted && one.indexed <= Date.parse(now()))
      .filter(
        (one) =>
          (since ? one.updated >= Number(since) : one.status !== "Done") && (!label || one.labels.includes(label)),
      )
      .toSorted((a, b) => b.updated - a.updated || b.id - a.id);
  }

  function search({ jql, fields, startAt = 0, nextPageToken }) {
    const all = matching(jql);
    if (!all) return refused("Error in the JQL Query.");
    const at = cloud ? Number(atob(nextPageToken ?? btoa("0"))) : startAt;
    const page = all.slice(at, at + PAGE).map((one) => (fields || !cloud ? shown(one) : { id: one.id }));
    const isLast = at + PAGE >= all.length;
    const paging = cloud
      ? { isLast, nextPageToken: isLast ? undefined : btoa(String(at + PAGE)) }
      : { startAt, maxResults: PAGE, total: all.length };
    return [200, { issues: page, ...paging }];
  }

  function refuseFields({ description, priority, labels = [] }) {
    if (description !== undefined && !isText(description))
      return refusedField("description", "Operation value is of the wrong type.");
    if (labels.some((label) => label.includes(" "))) return refusedField("labels", "A label cannot contain spaces.");
    // Data Center's screens have no priority here.
    return priority && !cloud && refusedField("priority", "Field 'priority' cannot be set.");
  }

  function onIssue(issue, route, { json, query }) {
    const steps = WORKFLOW[issue.status].map((to) => ({
      id: btoa(to),
      to: statusOf(to),
      fields: to === "Done" ? { resolution: { required: true, allowedValues: RESOLUTIONS } } : {},
    }));
    const startAt = Number(query.get("startAt"));
    switch (route) {
      case "GET ":
        return [200, shown(issue)];
      case "PUT ": {
        const changes = json.update?.labels ?? [];
        const kept = issue.labels.filter((label) => !changes.some(({ remove }) => remove === label));
        const fields = { ...json.fields, labels: [...new Set([...kept, ...changes.flatMap((one) => one.add ?? [])])] };
        return refuseFields(fields) || (touch(issue, fields) && [204]);
      }
      case "GET /transitions":
        return [
          200,
          { transitions: steps.map((step) => (query.get("expand") ? step : { ...step, fields: undefined })) },
        ];
      case "POST /transitions": {
        const step = steps.find(({ id }) => id === json.transition.id);
        const resolution = RESOLUTIONS.find(({ id }) => id === json.fields?.resolution?.id);
        if (!step) return refused("That transition is not valid for this issue.");
        if (step.fields.resolution && !resolution) return refusedField("resolution", "Resolution is required.");
        return touch(issue, { status: step.to.name, resolution }) && [204];
      }
      case "GET /comment":
        return [
          200,
          {
            startAt,
            total: issue.comments.length,
            comments: issue.comments.slice(startAt, startAt + PAGE).map((body) => ({ body })),
          },
        ];
      default:
        return isText(json.body)
          ? touch(issue, { comments: [...issue.comments, json.body] }) && [201, {}]
          : refused("Comment body is not valid!");
    }
  }

  const service = await issueService((request) => {
    const { method, path, headers, json } = request;
    if (!path.startsWith(base)) return [404];
    const route = `${method} ${path.slice(base.length)}`;
    if (headers.authorization !== (cloud ? `Basic ${btoa(`ada@example.com:${it.token}`)}` : `Bearer ${it.token}`)) {
      if (!cloud || route === "GET myself") return [401];
      // Jira Cloud goes on, as it would for anyone.
      const answer =
        route === "POST search/jql" ? [200, { issues: [], isLast: true }] : refused("Issue does not exist.", 404);
      return [...answer, { "x-seraph-loginreason": "AUTHENTICATED_FAILED" }];
    }
    if (route === "GET myself") return [200, { displayName: "Ada" }];
    if (route === "GET priority") return [200, priorities.map((name) => ({ name }))];
    if (route === "GET project/SHOP/statuses")
      return [200, ["Task", "Epic"].map((name) => ({ id: name, name, statuses: Object.keys(WORKFLOW).map(statusOf) }))];
    if (route === (cloud ? "POST search/jql" : "POST search")) return search(json);
    if (route === "POST issue") {
      const refusal = refuseFields(json.fields);
      const { id, key } = refusal ? {} : add(json.fields);
      return refusal || [201, { id, key }];
    }
    const [, id, rest = ""] = /^\w+ issue\/(\d+)(.*)$/.exec(route) ?? [];
    const issue = issues.find((one) => one.id === id && !one.isDeleted);
    return issue
      ? onIssue(issue, `${method} ${rest}`, request)
      : refused("It does not exist, or you may not see it.", 404);
  });

  const STATUSES = {
    todo: "To Do",
    in_progress: "In Progress",
    on_review: "In Review",
    done: "Done",
    cancelled: "Done",
  };
  const fieldsOf = ({ title, body, status, ...rest }) => ({
    ...rest,
    ...(title && { summary: title }),
    ...(body && { description: textOf(body) }),
    ...(status && { status: STATUSES[status], resolution: RESOLUTIONS[["cancelled", "done"].indexOf(status)] }),
  });
  const it = Object.assign(service, {
    kind: "jira",
    token: "made-up-jira-token",
    /** Milliseconds until a search shows a new issue. */
    lag: 0,
    issues,
    config: () => ({
      url: service.url + (cloud ? "" : "/jira/"),
      project: "shop",
      token: it.token,
      ...(cloud && { email: "ada@example.com" }),
    }),
    ref: (number) => `SHOP-${number}`,
    limited: (seconds) => [429, undefined, { "retry-after": String(seconds) }],
    add: (fields) => add(fieldsOf(fields)),
    addOther: () => add({ summary: "An epic", type: "Epic" }),
    edit: (number, fields) => touch(issues[number - 1], fieldsOf(fields)),
    seen(number) {
      const { summary, description, labels, status, comments } = issues[number - 1];
      const own = Object.keys(STATUSES).find((one) => STATUSES[one] === status);
      return { title: summary, body: wordsIn(description), labels, status: own, comments: comments.map(wordsIn) };
    },
    comment: (number, words) => issues[number - 1].comments.push(textOf(words)),
  });
  return it;
}
