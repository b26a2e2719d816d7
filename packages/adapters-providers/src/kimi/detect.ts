import type { Detection, DetectionContext } from "@railyard/kernel/plugin";
import { findProgram, launchOf, notReady, type Options } from "../shared/program.ts";
import { kimi } from "./invocation.ts";
import { configOf } from "./settings.ts";

/** Logging in writes a provider and its models to the settings. */
export async function detectKimi(context: DetectionContext<Options>): Promise<Detection> {
  const found = await findProgram(kimi, context);
  if (!found.ready) return found;
  const { env } = launchOf(kimi, context);
  if (env.KIMI_MODEL_NAME && env.KIMI_MODEL_API_KEY) return { ...found, billing: "api" };

  const { default_model: alias = "", models = {}, providers = {} } = configOf(env);
  if (env.KIMI_MODEL_NAME || Object.keys(models).length === 0)
    return notReady("Kimi Code is not logged in. Run `kimi login`, or set KIMI_MODEL_NAME and KIMI_MODEL_API_KEY.");
  const provider = providers[models[alias]?.provider ?? ""];
  const billing = provider?.oauth ? "subscription" : provider?.api_key ? "api" : "unknown";
  return { ...found, billing, models: Object.keys(models) };
}
