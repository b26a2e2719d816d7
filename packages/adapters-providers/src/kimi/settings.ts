import { join } from "node:path";
import type { Variables } from "@railyard/kernel/plugin";
import { z } from "zod";
import { optionalText } from "../shared/json.ts";
import { readSettings, table } from "../shared/settings.ts";

const configSchema = z.looseObject({
  default_model: z.string().optional(),
  models: z.record(z.string(), z.looseObject({ provider: optionalText, model: optionalText })).optional(),
  providers: z.record(z.string(), table).optional(),
  hooks: z.array(z.unknown()).optional(),
});

export const userHome = (env: Variables) => env.KIMI_CODE_HOME || join(env.HOME ?? "/", ".kimi-code");

export const configOf = (env: Variables) => readSettings(join(userHome(env), "config.toml"), configSchema);

export const mcpOf = (env: Variables) =>
  readSettings(join(userHome(env), "mcp.json"), z.looseObject({ mcpServers: table }));

/** `--model` takes an alias from the user's settings, such as "kimi-code/k3" for "k3". */
export function aliasOf(model: string, env: Variables) {
  const { models = {} } = configOf(env);
  return Object.hasOwn(models, model) ? model : Object.keys(models).find((alias) => models[alias]?.model === model);
}
