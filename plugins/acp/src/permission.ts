import type { PermissionOption, RequestPermissionOutcome } from "@agentclientprotocol/sdk";

const READING = new Set<string | undefined>(["read", "search"]);

export const isAllowed = (access: "read" | "write", kind: string | undefined) =>
  access === "write" || READING.has(kind);

/** An agent may store an answer of "always" in the user's settings, so that is the last resort, and never for a refusal. */
export function answer(options: readonly PermissionOption[], allowed: boolean): RequestPermissionOutcome {
  const wanted = allowed ? ["allow_once", "allow_always"] : ["reject_once"];
  const [chosen] = wanted.flatMap((kind) => options.filter((option) => option.kind === kind));
  return chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" };
}
