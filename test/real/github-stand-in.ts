import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "made-up-token";

const pinned = createRequire(new URL("clis/", import.meta.url));
const { buildClientSchema, graphql } = pinned("graphql");
// Every query that `gh` sends is validated and executed against GitHub's published schema.
const schema = buildClientSchema(pinned("./node_modules/@octokit/graphql-schema/schema.json"), { assumeValid: true });

const connection = (nodes) => ({ nodes, totalCount: nodes.length, pageInfo: { hasNextPage: false, endCursor: null } });
const user = (login) => ({ __typename: "User", id: `U_${login}`, login, name: login });
const CONCLUSIONS = { passed: "SUCCESS", failed: "FAILURE", pending: null };

/** The part of GitHub's GraphQL API that `gh pr` and `gh repo view` use. */
function graphqlRoot(hub) {
  const byId = (id) => hub.prs[Number(id.slice(3)) - 1];

  function node(pr) {
    const checks = hub.checksOf(pr).map(({ name, state }, index) => ({
      __typename: "CheckRun",
      name,
      status: state === "pending" ? "IN_PROGRESS" : "COMPLETED",
      conclusion: CONCLUSIONS[state],
      detailsUrl: `https://${hub.host}/acme/app/actions/runs/1/job/${pr.number}0${index}`,
      checkSuite: { workflowRun: { event: "pull_request", workflow: { name: "CI" } } },
    }));
    const commit = {
      oid: hub.headOf(pr),
      statusCheckRollup: checks.length > 0 ? { contexts: connection(checks) } : null,
    };
    const [owner, name] = pr.headRepository.split("/");
    return {
      ...pr,
      __typename: "PullRequest",
      id: `PR_${pr.number}`,
      state: pr.state.toUpperCase(),
      closed: pr.state !== "open",
      isDraft: pr.draft,
      baseRefName: pr.baseBranch,
      headRefName: pr.headBranch,
      headRefOid: commit.oid,
      headRepository: { id: `R_${owner}`, name, nameWithOwner: pr.headRepository },
      headRepositoryOwner: user(owner),
      isCrossRepository: owner !== "acme",
      mergeStateStatus: hub.isBlocked(pr) ? "BLOCKED" : "CLEAN",
      isInMergeQueue: false,
      isMergeQueueEnabled: false,
      commits: connection([{ commit }]),
    };
  }

  const repository = {
    id: "R_acme",
    databaseId: 1,
    name: "app",
    owner: user("acme"),
    url: `https://${hub.host}/acme/app`,
    sshUrl: `git@${hub.host}:acme/app.git`,
    isPrivate: false,
    hasIssuesEnabled: true,
    hasWikiEnabled: false,
    viewerPermission: "WRITE",
    defaultBranchRef: { name: "main" },
    viewerDefaultMergeMethod: "MERGE",
    mergeCommitAllowed: () => hub.rules.methods.includes("merge"),
    squashMergeAllowed: () => hub.rules.methods.includes("squash"),
    rebaseMergeAllowed: false,
    pullRequest({ number }) {
      if (!hub.prs[number - 1]) throw new Error(`Could not resolve to a PullRequest with the number of ${number}.`);
      return node(hub.prs[number - 1]);
    },
    pullRequests: ({ headRefName, states }) =>
      connection(
        hub.prs.map(node).filter((pr) => pr.headRefName === headRefName && (states?.includes(pr.state) ?? true)),
      ),
  };

  const changing =
    (change) =>
    ({ input }) => {
      const pr = byId(input.pullRequestId);
      if (input.expectedHeadOid && input.expectedHeadOid !== hub.headOf(pr))
        throw new Error("Head branch was modified.");
      change(pr, input.mergeMethod?.toLowerCase());
      return { pullRequest: node(pr) };
    };

  return {
    viewer: user("dev"),
    repository: ({ owner, name }) => (`${owner}/${name}` === "acme/app" ? repository : null),
    createPullRequest({ input: { title, body, draft, baseRefName, headRefName } }) {
      const [headBranch, owner = "acme"] = headRefName.split(":").toReversed();
      return {
        pullRequest: node(
          hub.open({ title, body, draft, baseBranch: baseRefName, headBranch, headRepository: `${owner}/app` }),
        ),
      };
    },
    markPullRequestReadyForReview: changing((pr) => (pr.draft = false)),
    closePullRequest: changing((pr) => hub.setState(pr, "closed")),
    reopenPullRequest: changing((pr) => hub.setState(pr, "open")),
    enablePullRequestAutoMerge: changing((pr, method) => (pr.autoMerge = method)),
    disablePullRequestAutoMerge: changing((pr) => (pr.autoMerge = undefined)),
    mergePullRequest: changing((pr, method) => {
      if (hub.isBlocked(pr)) throw new Error("Required status checks have not passed.");
      hub.merge(pr, method);
    }),
  };
}

/** The account, and the repositories that are made for it or for an organisation. */
function repositories(hub, made, { method }, { pathname }, body) {
  if (pathname === "/user") return [200, { login: "dev" }];
  const [, organisation] = /^\/(?:user|orgs\/([^/]+))\/repos$/.exec(pathname) ?? [];
  if (method === "POST" && pathname.endsWith("/repos")) {
    const asked = JSON.parse(body);
    const path = `${organisation ?? "dev"}/${asked.name}`;
    hub.remote.git("init", "--quiet", "--bare", hub.bare(path).path);
    const urls = { clone_url: `https://${hub.host}/${path}.git`, ssh_url: `git@${hub.host}:${path}.git` };
    return [201, (made[path] = { private: asked.private ?? false, ...urls })];
  }
  const found = made[pathname.replace("/repos/", "")];
  return found && [200, found];
}

/** The REST routes that Railyard calls, one item to a page. Gives the status, the body and the headers. */
function rest(hub, method, url, body) {
  const [, kind, id, part] =
    /\/repos\/acme\/app\/(pulls|collaborators|actions\/jobs)\/([^/]+)\/?(\w*)$/.exec(url.pathname) ?? [];
  if (kind === "collaborators") return [200, { permission: hub.writers.includes(id) ? "write" : "read" }];
  if (kind === "actions/jobs") return [302, "", { location: `https://logs.${hub.host}/log/${id}` }];
  const job = /^\/log\/(\d+)0(\d)$/.exec(url.pathname);
  if (job) return [200, hub.checksOf(hub.prs[job[1] - 1])[job[2]].log, { "content-type": "text/plain" }];
  const pr = kind === "pulls" && hub.prs[id - 1];
  if (!pr) return [404, { message: "Not Found" }];
  if (method === "PATCH") {
    const { body: text = pr.body, base = pr.baseBranch } = JSON.parse(body);
    Object.assign(pr, { body: text, baseBranch: base });
    return [200, { body: text, base: { ref: base } }];
  }

  const items = pr.comments
    .map(({ author, ...comment }, index) => ({ id: index + 1, user: { login: author }, ...comment }))
    .filter(({ state }) => (part === "reviews") === (state !== undefined));
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", page + 1);
  return [200, items.slice(page - 1, page), page < items.length ? { link: `<${url}>; rel="next"` } : {}];
}

/** GitHub's API over a hub, on a Unix socket, through which `gh` can be made to send everything. */
export async function githubStandIn(hub, socket) {
  const rootValue = graphqlRoot(hub);
  const state = { hosts: new Set(), limited: 0, made: {} };

  async function answer(request) {
    const body = await text(request);
    const url = new URL(request.url, `https://${request.headers.host}`);
    if (url.host.startsWith("logs.")) return rest(hub, "GET", url);
    state.hosts.add(url.host);
    if (request.headers.authorization?.split(" ")[1] !== TOKEN) return [401, { message: "Bad credentials" }];
    if (state.limited-- > 0)
      return [429, { message: "You have exceeded a secondary rate limit." }, { "retry-after": "1" }];
    if (url.pathname.endsWith("/meta")) return [200, { installed_version: "3.19.0" }];
    if (!url.pathname.endsWith("/graphql"))
      return repositories(hub, state.made, request, url, body) ?? rest(hub, request.method, url, body);
    const { query, variables } = JSON.parse(body);
    return [200, await graphql({ schema, source: query, rootValue, variableValues: variables })];
  }

  const server = createServer((request, response) => {
    void answer(request).then(([status, body, headers]) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(typeof body === "string" ? body : JSON.stringify(body)),
    );
  });
  await once(server.listen(socket), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return state;
}
