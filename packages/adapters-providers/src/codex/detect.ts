import type { Detection, DetectionContext } from "@railyard/kernel/plugin";
import { findProgram, launchOf, notReady, type Options } from "../shared/program.ts";
import { codex, configOf } from "./invocation.ts";

export async function detectCodex(context: DetectionContext<Options>): Promise<Detection> {
  const found = await findProgram(codex, context);
  if (!found.ready) return found;
  const { command, env } = launchOf(codex, context);

  const { model_provider: name = "openai", model_providers: providers } = configOf(env);
  const key = providers[name]?.env_key;
  if (key && !env[key])
    return notReady(
      `Codex's model provider "${name}" needs ${key}, which Codex does not get. Set it, and name it in \`providerVariables.codex\`.`,
    );
  if (key) return { ...found, billing: "api" };
  if (name !== "openai" && !providers[name]?.requires_openai_auth) return { ...found, billing: "unknown" };
  if (env.CODEX_API_KEY) return { ...found, billing: "api" };

  const { stdout, stderr } = await context.run(command, ["login", "status"], env);
  const status = `${stdout}\n${stderr}`;
  if (/^Not logged in/m.test(status))
    return notReady("Codex is not logged in. Run `codex login`, or set CODEX_API_KEY: it ignores OPENAI_API_KEY.");
  if (/using ChatGPT/.test(status)) return { ...found, billing: "subscription" };
  return { ...found, billing: /API key|Bedrock/.test(status) ? "api" : "unknown" };
}
