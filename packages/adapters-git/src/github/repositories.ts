import type { Forge, ForgeContext, ForgeError } from "@railyard/kernel/plugin";
import { z } from "zod";
import { ghFor } from "./gh.ts";

const repositorySchema = z.object({ private: z.boolean(), clone_url: z.string(), ssh_url: z.string() });

async function accountFor(wanted: string, context: ForgeContext) {
  const host = context.env.GH_HOST?.toLowerCase() || "github.com";
  const { gh } = ghFor({ host, path: wanted }, context);
  const api = (route: string, args: string[] = [], stdin?: string) =>
    gh(["api", route, `--hostname=${host}`, ...args], stdin);
  const login = (await api("user", ["--jq=.login"])).trim();
  const [name = "", owner = login] = wanted.split("/").toReversed();

  async function hosted(answer: string) {
    const repository = repositorySchema.parse(JSON.parse(answer));
    const protocol = await gh(["config", "get", "git_protocol", `--host=${host}`]);
    return {
      isPrivate: repository.private,
      url: protocol.trim() === "ssh" ? repository.ssh_url : repository.clone_url,
    };
  }
  return { api, name, owner, isOwn: owner.toLowerCase() === login.toLowerCase(), hosted };
}

export const repositories: NonNullable<Forge["repositories"]> = {
  async find(wanted, context) {
    const { api, owner, name, hosted } = await accountFor(wanted, context);
    return api(`repos/${owner}/${name}`).then(hosted, (error: ForgeError) =>
      error.notFound ? null : Promise.reject(error),
    );
  },

  async createPrivate(wanted, context) {
    const { api, owner, name, isOwn, hosted } = await accountFor(wanted, context);
    const body = JSON.stringify({ name, private: true });
    return hosted(await api(isOwn ? "user/repos" : `orgs/${owner}/repos`, ["--method=POST", "--input=-"], body));
  },
};
