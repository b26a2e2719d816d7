import type { Billing, Detection, DetectionContext, Variables } from "@railyard/kernel/plugin";
import { z } from "zod";
import { type ClaudeOptions, environmentFor, programOf } from "./invocation.ts";

const statusSchema = z.object({
  loggedIn: z.boolean(),
  authMethod: z.string().optional(),
  apiProvider: z.string().optional(),
  apiKeySource: z.string().optional(),
});

const SET_PATH = "`railyard config set --global providers.claude.path PATH`";

function parseStatus(stdout: string) {
  try {
    return statusSchema.parse(JSON.parse(stdout));
  } catch {
    return undefined;
  }
}

/** A key in the environment wins over a login. */
function billingOf(status: z.infer<typeof statusSchema> | undefined, env: Variables): Billing {
  const thirdParty = status?.apiProvider !== undefined && status.apiProvider !== "firstParty";
  if (env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN || status?.apiKeySource || thirdParty) return "api";
  return env.CLAUDE_CODE_OAUTH_TOKEN || status?.authMethod === "claude.ai" ? "subscription" : "unknown";
}

export async function detectClaude(context: DetectionContext<ClaudeOptions>): Promise<Detection> {
  const { options } = context;
  const program = programOf(options);
  const env = environmentFor(options, context.env);
  const notReady = (message: string): Detection => ({ ready: false, message });

  const { exitCode, stdout, stderr } = await context.run(program, ["--version"], env);
  if (exitCode === 127 && !stderr.trim())
    return notReady(
      options.path
        ? `There is no program at ${options.path}. Correct it with ${SET_PATH}.`
        : "Claude Code (`claude`) is not on the PATH. Install it with `npm install -g @anthropic-ai/claude-code`, " +
            `or, if nvm or the like keeps it elsewhere, name it with ${SET_PATH}.`,
    );
  if (exitCode !== 0)
    return notReady(
      `\`${program} --version\` failed: ${stderr.trim().slice(0, 500) || `exit code ${exitCode}`}. ` +
        `If it needs a node that is not on the PATH, name the claude that lies beside that node with ${SET_PATH}.`,
    );

  // A version without this command is given the benefit of the doubt: a missing login then fails the first call.
  const status = parseStatus((await context.run(program, ["auth", "status"], env)).stdout);
  if (status?.loggedIn === false)
    return notReady("Claude Code is not logged in. Run `claude auth login`, or set ANTHROPIC_API_KEY.");
  return { ready: true, version: stdout.trim().split("\n", 1)[0] ?? null, billing: billingOf(status, env) };
}
