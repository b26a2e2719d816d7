import { delimiter, dirname } from "node:path";
import type { CallRequest, Variables } from "@railyard/kernel/plugin";
import { z } from "zod";

export const optionsSchema = z.strictObject({
  path: z.string().startsWith("/", "must be an absolute path").optional(),
  /** `subscription` withholds an API key that happens to be set, so that the login pays. */
  billing: z.enum(["auto", "subscription"]).optional(),
});
export type ClaudeOptions = z.infer<typeof optionsSchema>;

export const programOf = (options: ClaudeOptions) => options.path ?? "claude";

export function environmentFor(options: ClaudeOptions, given: Variables): Variables {
  const env = { ...given };
  if (options.billing === "subscription") {
    delete env.ANTHROPIC_API_KEY;
    delete env.ANTHROPIC_AUTH_TOKEN;
  }
  // Under nvm, the node that a script's first line asks for lies beside the script.
  if (options.path) env.PATH = [env.PATH, dirname(options.path)].filter(Boolean).join(delimiter);
  return env;
}

/** Without Bash a reader cannot write, whatever the user's own settings allow. */
const READ_ONLY = ["--permission-mode", "dontAsk", "--tools", "Read,Grep,Glob", "--strict-mcp-config"];

/** `bypassPermissions` is refused for root, and `acceptEdits` alone denies running the tests. */
const WRITING = [
  ["--permission-mode", "acceptEdits"],
  ["--allowedTools", "Bash"],
  ["--disallowedTools", "Bash(git stash),Bash(git stash *),Bash(git push),Bash(git push *),EnterWorktree,ExitWorktree"],
].flat();

/** The prompt is not among them: it goes by standard input. */
export function argumentsFor(request: CallRequest<ClaudeOptions>) {
  const optional = {
    "--model": request.model,
    "--effort": request.effort,
    "--resume": request.sessionId,
    "--max-turns": request.maxTurns,
    "--max-budget-usd": request.maxCostUsd?.toFixed(6),
    "--json-schema": request.replySchema && JSON.stringify(request.replySchema),
  };
  return [
    "-p",
    "--output-format",
    "stream-json",
    "--verbose",
    ...(request.access === "read" ? READ_ONLY : WRITING),
    ...Object.entries(optional).flatMap(([flag, value]) => (value ? [flag, String(value)] : [])),
  ];
}
