import { join } from "node:path";
import type { Workspace } from "@railyard/core";
import { readConfig } from "../git.ts";
import { prePushInput, PUSH_TIMEOUT_MS, refusePush } from "../remotes.ts";
import { hooksPathOf } from "./commit.ts";
import type { Site } from "./site.ts";

/** As git would run it. LFS needs the user's login, so it uploads later, with the push. */
export async function prePush(site: Site, request: Parameters<Workspace["prePush"]>[0]) {
  const { remote, env, confinement, signal } = request;
  const configured = (await readConfig(site.git)).get("core.hookspath");
  const hook = join(hooksPathOf(site, configured ?? join(site.repository.gitDir, "hooks")), "pre-push");
  const url = await site.git.run(["remote", "get-url", "--push", "--", remote]);
  const result = await site.processes.capture({
    command: "/bin/sh",
    args: ["-c", '[ ! -x "$0" ] || exec "$0" "$@"', hook, remote, url],
    cwd: site.path,
    env: { ...env, GIT_LFS_SKIP_PUSH: "1" },
    stdin: prePushInput(request),
    timeoutMs: PUSH_TIMEOUT_MS,
    confinement,
    signal,
  });
  if (result.exitCode !== 0) throw refusePush(request, result);
}
