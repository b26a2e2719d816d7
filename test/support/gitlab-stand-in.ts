import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { hubFor } from "./hub.ts";

export const TOKEN = "made-up-gitlab-token";
export const HOME = "acme/tools/app";

const PROJECTS = [HOME, "dev/app"];
const USERS = ["dev", "ana", "stranger"];
const DRAFT = /^(draft:|\[draft\]|\(draft\))/i;
const failure = (status, message) => [status, { message }];
const idOf = (path) => PROJECTS.indexOf(path) + 1;

/** The routes of GitLab's REST API v4 that Railyard calls, as its reference describes them. */
function routesOf(hub, state) {
  function pipelineOf(pr, commit) {
    const states = (hub.checks.get(commit) ?? []).flatMap((check) => (check.mayFail ? [] : check.state));
    if (states.length === 0) return undefined;
    const status = states.includes("pending") ? "running" : states.includes("failed") ? "failed" : "success";
    const web_url = `${state.server}/${pr.headRepository}/-/pipelines/${pr.number}`;
    pr.jobs = hub.checks.get(commit);
    const merged = () =>
      hub.bare(pr.headRepository).git("commit-tree", "-p", "main", "-p", commit, "-m", "Merge", `${commit}^{tree}`);
    const sha = state.settings.merge_pipelines_enabled ? merged() : commit;
    return { id: pr.number, project_id: idOf(pr.headRepository), sha, status, web_url };
  }

  const statusOf = (pr) =>
    pr.state !== "open" ? "not_open" : pr.draft ? "draft_status" : hub.isBlocked(pr) ? "ci_must_pass" : "mergeable";

  const listed = (pr, sha = hub.headOf(pr)) => ({
    id: 900 + pr.number,
    iid: pr.number,
    web_url: `${state.server}/${HOME}/-/merge_requests/${pr.number}`,
    state: pr.state === "open" ? "opened" : pr.state,
    title: pr.title,
    draft: pr.draft,
    description: pr.body.trim() || null,
    source_branch: pr.headBranch,
    target_branch: pr.baseBranch,
    source_project_id: idOf(pr.headRepository),
    target_project_id: 1,
    sha,
    squash: pr.squash ?? false,
    merge_when_pipeline_succeeds: pr.autoMerge !== undefined,
    // It is worked out in the background, after the first look at each head.
    detailed_merge_status: pr.checked === sha ? statusOf(pr) : "checking",
  });

  function single(pr) {
    const view = listed(pr, hub.headOf(pr));
    pr.checked = view.sha;
    // Until a new head has a pipeline, the last one stays.
    pr.pipeline = pipelineOf(pr, view.sha) ?? pr.pipeline ?? null;
    return [200, { ...view, head_pipeline: pr.pipeline }];
  }

  const note = ({ author, body, path, line, state: verdict, ...more }, index) => ({
    id: 100 + index,
    type: verdict ? null : path ? "DiffNote" : "DiscussionNote",
    body,
    author: { id: USERS.indexOf(author) + 1, username: author },
    system: false,
    resolvable: !verdict,
    ...(!verdict && { resolved: false }),
    ...(path && { position: { position_type: "text", new_path: path, old_line: null, new_line: line } }),
    ...more,
  });

  const ofRequest = {
    "GET ": single,
    "GET /discussions": (pr) => [
      200,
      pr.comments.map((one, index) => ({ id: `d${index}`, notes: [note(one, index)] })),
    ],
    "PUT "(
      pr,
      { title = pr.title, description = pr.body, target_branch = pr.baseBranch, squash = pr.squash, state_event },
    ) {
      Object.assign(pr, { title, draft: DRAFT.test(title), body: description, baseBranch: target_branch, squash });
      if (state_event && pr.state !== "merged") hub.setState(pr, state_event === "close" ? "closed" : "open");
      return single(pr);
    },
    "PUT /merge"(pr, { sha, squash, auto_merge }) {
      if (!state.mayMerge) return failure(401, "401 Unauthorized");
      const status = statusOf(pr);
      if (status !== (auto_merge ? "ci_must_pass" : "mergeable")) return failure(405, "405 Method Not Allowed");
      if (sha && sha !== hub.headOf(pr)) return failure(409, "SHA does not match HEAD of source branch");
      const method = squash || pr.squash ? "squash" : "merge";
      if (auto_merge) pr.autoMerge = method;
      else hub.merge(pr, method);
      return single(pr);
    },
    "POST /cancel_merge_when_pipeline_succeeds"(pr) {
      if (!pr.autoMerge)
        return [201, { status: "error", message: "Can't cancel the automatic merge", http_status: 406 }];
      pr.autoMerge = undefined;
      return [201, { status: "success" }];
    },
  };

  const jobsOf = (number) => hub.prs[number - 1].jobs;
  const ofProject = {
    "GET ": (path) => [200, { id: idOf(path), path_with_namespace: path, ...state.settings }],
    "GET /merge_requests": (path, _, { source_branch }) => [
      200,
      hub.prs.filter((pr) => path === HOME && pr.headBranch === source_branch).map((pr) => listed(pr)),
    ],
    "POST /merge_requests"(path, _, { source_branch, target_branch, target_project_id, title, description, squash }) {
      if ((target_project_id ?? idOf(path)) !== 1) return failure(422, "It would be opened in the fork");
      if (title.length > 255) return failure(400, { title: ["is too long (maximum is 255 characters)"] });
      const source = { headBranch: source_branch, baseBranch: target_branch, headRepository: path };
      if (hub.prs.some((pr) => pr.state === "open" && Object.keys(source).every((key) => pr[key] === source[key])))
        return failure(409, ["Another open merge request already exists for this source branch"]);
      const pr = hub.open({ ...source, title, draft: DRAFT.test(title), body: description, squash });
      return [201, { ...listed(pr, null), detailed_merge_status: "preparing" }];
    },
    "GET /members/all/:id": (_, id) =>
      hub.writers.includes(USERS[id - 1]) ? [200, { access_level: 30 }] : [200, { access_level: 20 }],
    "GET /repository/commits/:id": (path, sha) => [
      200,
      { parent_ids: hub.bare(path).git("rev-parse", `${sha}^@`).split("\n") },
    ],
    "GET /pipelines/:id/jobs": (path, number, query) => [
      200,
      jobsOf(number)
        .map(({ name, state: status, mayFail = false }, index) => ({
          name,
          status: status === "passed" ? "success" : status,
          allow_failure: mayFail,
          web_url: `${state.server}/${path}/-/jobs/${number}0${index}`,
        }))
        .filter(({ status }) => status === (query["scope[]"] ?? status)),
    ],
    "GET /jobs/:id/trace": (_, id) => [
      200,
      `2030-01-01T00:00:00.000000Z 00O section_start:1893456000:step_script\r${jobsOf(id.slice(0, -2))[id.at(-1)].log}`,
    ],
  };

  return (method, route, fields) => {
    if (route === "/users")
      return [200, USERS.includes(fields.username) ? [{ id: USERS.indexOf(fields.username) + 1 }] : []];
    const [, named = "", rest = ""] = /^\/projects\/([^/]+)(.*)$/.exec(route) ?? [];
    const path = PROJECTS[named - 1] ?? decodeURIComponent(named);
    if (!PROJECTS.includes(path)) return failure(404, "404 Project Not Found");
    const [, iid, below] = /^\/merge_requests\/(\d+)(.*)$/.exec(rest) ?? [];
    const pr = path === HOME && hub.prs[iid - 1];
    const [, id] = /\/([\da-f]+)(?=\/|$)/.exec(rest) ?? [];
    const answer = iid
      ? pr && ofRequest[`${method} ${below}`]?.(pr, fields)
      : ofProject[`${method} ${rest.replace(`/${id}`, "/:id")}`]?.(path, id, fields);
    return answer || failure(404, "404 Not found");
  };
}

/** Two items to a page, whatever was asked for. */
function paged(url, [status, items]) {
  if (!Array.isArray(items)) return [status, items];
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", page + 1);
  const next = page * 2 < items.length ? { link: `<${url}>; rel="next"`, "x-next-page": page + 1 } : {};
  return [status, items.slice(page * 2 - 2, page * 2), { "x-page": page, ...next }];
}

/**
 * A GitLab on loopback, over plain HTTP and below a folder, whose project is in a subgroup. `trouble` may give `down`,
 * `limit`, or `lost` for a request that is carried out and never answered.
 */
export async function gitlabStandIn(box, repo, { fork = false } = {}) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  const hub = hubFor(box, repo, { host, server: `http://${host}/gitlab`, home: HOME, fork });
  const state = {
    hub,
    server: `http://${host}/gitlab`,
    /** Each as `METHOD ROUTE`. */
    heard: [],
    trouble: (_call) => undefined,
    mayMerge: true,
    settings: { merge_method: "merge", squash_option: "default_off" },
  };
  const routes = routesOf(hub, state);

  function answer({ method, url: address, headers }, body) {
    const url = new URL(address, state.server);
    const route = /^\/gitlab\/api\/v4(\/.*)$/.exec(url.pathname)?.[1];
    state.heard.push(`${method} ${route}`);
    const trouble = state.trouble(`${method} ${route}`);
    if (!route || trouble === "down") return [route ? 502 : 404, "<html>GitLab is not responding</html>"];
    if (headers.authorization !== `Bearer ${TOKEN}`) return failure(401, "401 Unauthorized");
    if (trouble === "limit") return [429, "Retry later\n", { "retry-after": "600" }];
    const result = routes(method, route, { ...Object.fromEntries(url.searchParams), ...JSON.parse(body || "{}") });
    return trouble === "lost" ? undefined : paged(url, result);
  }

  server.on("request", (request, response) => {
    void text(request).then((sent) => {
      const [status, body, headers] = answer(request, sent) ?? [];
      if (!status) return response.destroy();
      return response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    });
  });
  return state;
}
