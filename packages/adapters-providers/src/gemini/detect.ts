import type { Detection, DetectionContext } from "@railyard/kernel/plugin";
import { findProgram, notReady, type Options } from "../shared/program.ts";
import { gemini } from "./invocation.ts";
import { authTypeOf } from "./settings.ts";

/** A key or a login may be in the system's keychain, so a method that is chosen counts as logged in. */
export async function detectGemini(context: DetectionContext<Options>): Promise<Detection> {
  const found = await findProgram(gemini, context);
  if (!found.ready) return found;
  const type = authTypeOf(context);
  if (!type) return notReady("Gemini CLI is not logged in. Run `gemini` and sign in, or set GEMINI_API_KEY.");
  if (type === "oauth-personal") return { ...found, billing: "subscription" };
  return { ...found, billing: type === "gemini-api-key" || type === "vertex-ai" ? "api" : "unknown" };
}
