import { definePlugin, defineRestForge } from "railyard/plugin";

export const gitlabForge = defineRestForge({
  id: "gitlab",
  name: "GitLab",
  publicHost: "gitlab.com",
  publicByDefault: true,
  apiPath: "api/v4",
  scopes: "the scope api",
  open: async (api, repository) => (await import("./merge-requests.ts")).mergeRequests(api, repository),
});

export const gitlabPlugin = definePlugin({ id: "gitlab", apiVersion: 1, setup: () => ({ forges: [gitlabForge] }) });
