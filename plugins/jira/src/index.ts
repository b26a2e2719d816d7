import { definePlugin, defineTracker } from "railyard/plugin";
import { configSchema, siteOf } from "./config.ts";

const issues = () => import("./issues.ts");
const workflow = () => import("./workflow.ts");

const jira = defineTracker({
  id: "jira",
  name: "Jira",
  summary: "Keeps specs in step with a project in Jira Cloud or Data Center.",
  config: configSchema,
  secrets: ["token"],
  describe: (config) => `${config.project} at ${new URL(config.url).host}`,
  place: (config) => siteOf(config).replace(/^https?:\/\//, ""),
  createsIssues: ({ createIssues }) => createIssues,
  async validate(context) {
    await (await import("./examine.ts")).examine(context);
  },
  test: async (context) => (await import("./examine.ts")).examine(context),
  list: async (...call) => (await issues()).list(...call),
  get: async (...call) => (await issues()).get(...call),
  create: async (...call) => (await issues()).create(...call),
  edit: async (...call) => (await issues()).edit(...call),
  comment: async (...call) => (await issues()).comment(...call),
  hasComment: async (...call) => (await issues()).hasComment(...call),
  asStored: async (...call) => (await import("./text.ts")).asStored(...call),
  statusNames: async (...call) => (await workflow()).statusNames(...call),
  transitions: async (...call) => (await workflow()).transitions(...call),
  move: async (...call) => (await workflow()).move(...call),
});

export const jiraPlugin = definePlugin({ id: "jira", apiVersion: 1, setup: () => ({ trackers: [jira] }) });
