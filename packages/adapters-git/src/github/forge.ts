import {
  definePlugin,
  type Forge,
  type ForgeContext,
  type ForgeError,
  type ForgeRepository,
  type PullRequests,
} from "@railyard/kernel/plugin";
import { z } from "zod";
import { ghFor } from "./gh.ts";
import { repositories } from "./repositories.ts";
import { mergeRulesSchema, PULL_REQUEST_FIELDS, pullRequestSchema, remarkSchema } from "./shapes.ts";

const TOKENS = ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

const isNotFound = (error: unknown) => (error as ForgeError).notFound === true;

const open = (repository: ForgeRepository, context: ForgeContext): PullRequests => {
  const { gh, pr, api } = ghFor(repository, context);

  const get = async (number: number) =>
    pullRequestSchema.parse(JSON.parse(await pr(["view", `${number}`, `--json=${PULL_REQUEST_FIELDS.join()}`])));

  async function usualMethod() {
    const fields = Object.keys(mergeRulesSchema.shape).join();
    const rules = mergeRulesSchema.parse(
      JSON.parse(await gh(["repo", "view", `${repository.host}/${repository.path}`, `--json=${fields}`])),
    );
    const allowed = {
      merge: rules.mergeCommitAllowed,
      squash: rules.squashMergeAllowed,
      rebase: rules.rebaseMergeAllowed,
    };
    const methods = Object.entries(allowed).flatMap(([method, isAllowed]) => (isAllowed ? [method] : []));
    return methods.find((method) => method === rules.viewerDefaultMergeMethod.toLowerCase()) ?? methods[0] ?? "merge";
  }

  /** One JSON value to a line, over all pages. */
  const remarks = async (route: string) =>
    (await api(`${route}?per_page=100`, ["--paginate", "--jq=.[] | tojson"]))
      .split("\n")
      .filter(Boolean)
      .map((line) => remarkSchema.parse(JSON.parse(line)));

  return {
    get,

    async find(headBranch) {
      const fields = PULL_REQUEST_FIELDS.filter((field) => field !== "statusCheckRollup").join();
      return z
        .array(pullRequestSchema)
        .parse(JSON.parse(await pr(["list", `--head=${headBranch}`, "--state=all", `--json=${fields}`])));
    },

    async create({ head, headBranch, baseBranch, title, body }) {
      const fork = head.path.toLowerCase() === repository.path.toLowerCase() ? "" : `${head.path.split("/")[0]}:`;
      const flags = [`--title=${title}`, `--base=${baseBranch}`, `--head=${fork}${headBranch}`, "--body-file=-"];
      const printed = await pr(["create", "--draft", ...flags], body);
      return get(Number(/\/pull\/(\d+)/.exec(printed)?.[1]));
    },

    async setBody(number, body) {
      await api(`pulls/${number}`, ["--method=PATCH", "--input=-"], JSON.stringify({ body }));
    },
    async setBase(number, base) {
      await api(`pulls/${number}`, ["--method=PATCH", "--input=-"], JSON.stringify({ base }));
    },
    async publish(number) {
      await pr(["ready", `${number}`]);
    },
    async close(number) {
      await pr(["close", `${number}`]);
    },
    async reopen(number) {
      await pr(["reopen", `${number}`]);
    },

    async merge(number, { commit, method, whenReady }) {
      const how = [`--${method ?? (await usualMethod())}`, ...(whenReady ? ["--auto"] : [])];
      await pr(["merge", `${number}`, ...how, `--match-head-commit=${commit}`]).catch((error: ForgeError) => {
        // `gh` goes on to offer `--admin`, which Railyard never uses.
        if (!error.message.includes("--auto")) throw error;
        throw new Error(
          `${error.message.split("\n", 1)[0]} Merge it with --auto to have GitHub do so once the rules are met.`,
        );
      });
    },

    async cancelAutoMerge(number) {
      await pr(["merge", `${number}`, "--disable-auto"]);
    },

    async comments(number) {
      const onLines = await remarks(`pulls/${number}/comments`);
      // An approval, or a review that has not been submitted, asks for nothing.
      const reviews = (await remarks(`pulls/${number}/reviews`)).filter(
        ({ state }) => state === "CHANGES_REQUESTED" || state === "COMMENTED",
      );
      const described = (kind: string) => (remark: z.infer<typeof remarkSchema>) =>
        remark.user && remark.body
          ? {
              id: `${kind}-${remark.id}`,
              author: remark.user.login,
              body: remark.body,
              path: remark.path ?? null,
              line: remark.line ?? remark.original_line ?? null,
            }
          : [];
      return [...reviews.flatMap(described("review")), ...onLines.flatMap(described("comment"))];
    },

    async canWrite(author) {
      // The maintain role is reported as write.
      const permission = await api(`collaborators/${encodeURIComponent(author)}/permission`, [
        "--jq=.permission",
      ]).catch((error: unknown) => (isNotFound(error) ? "none" : Promise.reject(error as Error)));
      return ["admin", "write"].includes(permission.trim());
    },

    async log({ url }) {
      const job = /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(url ?? "")?.[1];
      if (job === undefined) return null;
      // Newer versions withhold output that has colours unless given this flag, which older ones do not know.
      const fetchLog = (flags: string[]) => api(`actions/jobs/${job}/logs`, flags);
      return fetchLog(["--allow-escape-sequences"])
        .catch((error: Error) => (error.message.includes("unknown flag") ? fetchLog([]) : Promise.reject(error)))
        .catch((error: Error) => (isNotFound(error) ? null : Promise.reject(error)));
    },
  };
};

export const githubForge: Forge = {
  id: "github",
  name: "GitHub",
  variables: [...TOKENS, "GH_HOST", "GH_CONFIG_DIR"],
  open,
  repositories,

  async recognise({ host, path }, { env, run }) {
    // People name SSH aliases for their accounts, such as github.com-work.
    if (/^(ssh\.|www\.)?github\.com(-|$)/.test(host)) return { host: "github.com", path };
    if (host.endsWith(".ghe.com") || host === env.GH_HOST?.toLowerCase()) return { host, path };
    // With a token in the environment `gh` would claim any host, and then send the token there.
    const withoutTokens = Object.fromEntries(Object.entries(env).filter(([name]) => !TOKENS.includes(name)));
    const { exitCode } = await run({
      command: "gh",
      args: ["auth", "token", `--hostname=${host}`],
      env: withoutTokens,
    });
    return exitCode === 0 ? { host, path } : null;
  },
};

export const githubPlugin = definePlugin({ id: "github", apiVersion: 1, setup: () => ({ forges: [githubForge] }) });
