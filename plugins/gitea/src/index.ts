import { definePlugin, defineRestForge } from "railyard/plugin";

const forge = (id: string, name: string, publicHost: string) =>
  defineRestForge({
    id,
    name,
    publicHost,
    // Most servers are people's own, so a token alone does not say where it belongs.
    publicByDefault: false,
    apiPath: "api/v1",
    scopes: "the scopes write:repository and read:organization",
    open: async (api, repository) => (await import("./pull-requests.ts")).pullRequests(api, repository),
  });

export const giteaForge = forge("gitea", "Gitea", "gitea.com");

export const giteaPlugin = definePlugin({
  id: "gitea",
  apiVersion: 1,
  setup: () => ({ forges: [giteaForge, forge("forgejo", "Forgejo", "codeberg.org")] }),
});
