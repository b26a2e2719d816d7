import { definePlugin, defineTracker } from "railyard/plugin";
import { apiOf, configSchema } from "./config.ts";

const issues = () => import("./issues.ts");
const statuses = () => import("./statuses.ts");

const tracker = defineTracker({
  id: "github-issues",
  name: "GitHub Issues",
  summary: "Keeps specs in step with a repository's issues.",
  config: configSchema,
  secrets: ["token"],
  describe: ({ repository, url }) => `${new URL(url).host}/${repository}`,
  place: (config) => new URL(apiOf(config)).host,
  createsIssues: ({ createIssues }) => createIssues,
  async validate(context) {
    await (await issues()).examine(context);
  },
  test: async (context) => (await issues()).examine(context),
  list: async (...call) => (await issues()).list(...call),
  get: async (...call) => (await issues()).get(...call),
  create: async (...call) => (await issues()).create(...call),
  edit: async (...call) => (await issues()).edit(...call),
  comment: async (...call) => (await issues()).comment(...call),
  hasComment: async (...call) => (await issues()).hasComment(...call),
  statusNames: async (_issue, { config }) => (await statuses()).namesIn(config),
  transitions: async (_issue, { config }) => (await statuses()).transitions(config),
  move: async (...call) => (await statuses()).move(...call),
});

export const githubIssuesPlugin = definePlugin({
  id: "github-issues",
  apiVersion: 1,
  setup: () => ({ trackers: [tracker] }),
});
