import type { PermissionOption, RequestPermissionOutcome } from "@agentclientprotocol/sdk";
import type { CallRequest } from "railyard/plugin";

const READING = new Set<string | undefined>(["read", "search"]);

/** The protocol does not say whose tool is asked about, so this goes by the titles that Gemini CLI and Kimi give. */
const isToolOf = (server: string, title: string) =>
  new RegExp(`^([\\w.-]+ \\(${server} MCP Server\\)|mcp__${server}__[\\w.-]+)$`).test(title);

/** A reader may read, search and use the call's own MCP servers. */
export const isAllowed = (
  { access, mcpServers }: Pick<CallRequest<unknown>, "access" | "mcpServers">,
  kind: string | undefined,
  title: string,
) =>
  access === "write" ||
  READING.has(kind) ||
  ((kind ?? "other") === "other" && Object.keys(mcpServers).some((server) => isToolOf(server, title)));

/** An agent may store an answer of "always" in the user's settings, so that is the last resort, and never for a refusal. */
export function answer(options: readonly PermissionOption[], allowed: boolean): RequestPermissionOutcome {
  const wanted = allowed ? ["allow_once", "allow_always"] : ["reject_once"];
  const [chosen] = wanted.flatMap((kind) => options.filter((option) => option.kind === kind));
  return chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" };
}
