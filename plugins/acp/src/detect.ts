import type { Detection, DetectionContext } from "railyard/plugin";
import type { Options } from "./options.ts";

/** Only looks for the program: the protocol has no way to ask about a login short of opening a session. */
export async function detect({ options, env, run }: DetectionContext<Options>): Promise<Detection> {
  const { command, billing = "unknown" } = options;
  if (!command)
    return {
      ready: false,
      message: "No ACP agent is configured. Run `railyard config set providers.acp.command PROGRAM`.",
    };
  const { exitCode } = await run("/bin/sh", ["-c", 'test -x "$(command -v -- "$1")"', "sh", command], env);
  if (exitCode === 0) return { ready: true, version: null, billing };
  return {
    ready: false,
    message: `The ACP agent "${command}" was not found. Install it, or correct providers.acp.command. Its arguments belong in providers.acp.args.`,
  };
}
