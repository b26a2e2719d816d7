import { join } from "node:path";
import type { CallRequest, Variables } from "@railyard/kernel/plugin";
import { z } from "zod";
import { textOf } from "../shared/files.ts";
import { optionalText } from "../shared/json.ts";
import type { Options } from "../shared/program.ts";
import { readSettings, table } from "../shared/settings.ts";

const settingsSchema = z.looseObject({
  security: z.looseObject({ auth: z.looseObject({ selectedType: optionalText }).prefault({}) }).prefault({}),
  model: table,
  modelConfigs: z.looseObject({ customOverrides: z.array(z.unknown()).default([]) }).prefault({}),
  mcp: z.looseObject({ allowed: z.array(z.string()).optional() }).prefault({}),
  mcpServers: table,
});

/** The folder that holds the user's `.gemini`. */
export const userHome = (env: Variables) => env.GEMINI_CLI_HOME || env.HOME || "/";

const userSettings = (env: Variables) => readSettings(join(userHome(env), ".gemini/settings.json"), settingsSchema);

/** How it logs in. This is always written down for it, so that no `.env` in a worktree can change who pays. */
export function authTypeOf({ options, env }: { options: Options; env: Variables }) {
  const selected = userSettings(env).security.auth.selectedType;
  if (options.billing === "subscription") return "oauth-personal";
  if (selected) return selected;
  const stored = [".gemini/.env", ".env"].map((name) => textOf(join(userHome(env), name))).join("\n");
  const has = (name: string) => env[name] ?? new RegExp(`^(?:export )?${name}=["']?([^\\s"']+)`, "m").exec(stored)?.[1];
  if (has("GOOGLE_GENAI_USE_GCA") === "true") return "oauth-personal";
  if (has("GOOGLE_GENAI_USE_VERTEXAI") === "true") return "vertex-ai";
  return has("GEMINI_API_KEY") ? "gemini-api-key" : undefined;
}

/** Gemini 3 and later share this alias. Older models refuse a thinking level. */
const thinking = (effort: string) => ({
  match: { model: "chat-base-3" },
  modelConfig: { generateContentConfig: { thinkingConfig: { thinkingLevel: effort.toUpperCase() } } },
});

/** The user's own, with what a call adds. */
export function settingsFor(request: CallRequest<Options>) {
  const { security, model, modelConfigs, mcp, mcpServers, ...rest } = userSettings(request.env);
  const { effort, maxTurns } = request;
  return {
    ...rest,
    security: { ...security, auth: { ...security.auth, selectedType: authTypeOf(request) } },
    model: { ...model, maxSessionTurns: maxTurns },
    modelConfigs: {
      ...modelConfigs,
      customOverrides: [...modelConfigs.customOverrides, ...(effort ? [thinking(effort)] : [])],
    },
    mcp: { ...mcp, allowed: mcp.allowed?.length ? [...mcp.allowed, ...Object.keys(request.mcpServers)] : mcp.allowed },
    mcpServers: { ...mcpServers, ...request.mcpServers },
  };
}
