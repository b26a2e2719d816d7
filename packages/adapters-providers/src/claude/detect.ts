import type { Billing, Detection, DetectionContext, Variables } from "@railyard/kernel/plugin";
import { z } from "zod";
import { parseJson } from "../shared/json.ts";
import { findProgram, launchOf, notReady, type Options } from "../shared/program.ts";
import { claude } from "./invocation.ts";

const statusSchema = z.object({
  loggedIn: z.boolean(),
  authMethod: z.string().optional(),
  apiProvider: z.string().optional(),
  apiKeySource: z.string().optional(),
});

/** A key in the environment wins over a login. */
function billingOf(status: z.infer<typeof statusSchema> | undefined, env: Variables): Billing {
  const thirdParty = status?.apiProvider !== undefined && status.apiProvider !== "firstParty";
  if (env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN || status?.apiKeySource || thirdParty) return "api";
  return env.CLAUDE_CODE_OAUTH_TOKEN || status?.authMethod === "claude.ai" ? "subscription" : "unknown";
}

export async function detectClaude(context: DetectionContext<Options>): Promise<Detection> {
  const found = await findProgram(claude, context);
  if (!found.ready) return found;
  const { command, env } = launchOf(claude, context);

  // A version without this command is given the benefit of the doubt: a missing login then fails the first call.
  const status = parseJson(statusSchema, (await context.run(command, ["auth", "status"], env)).stdout);
  if (status?.loggedIn === false)
    return notReady("Claude Code is not logged in. Run `claude auth login`, or set ANTHROPIC_API_KEY.");
  return { ...found, billing: billingOf(status, env) };
}
