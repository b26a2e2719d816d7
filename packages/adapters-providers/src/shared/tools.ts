import type { ProviderEvent } from "@railyard/kernel/plugin";

const MAX_TOOL_CHARACTERS = 2000;

const cut = (text: string) =>
  text.length <= MAX_TOOL_CHARACTERS
    ? text
    : `${text.slice(0, MAX_TOOL_CHARACTERS - 1).replace(/[\ud800-\udbff]$/, "")}…`;

function inJson(input: unknown) {
  try {
    return JSON.stringify(input);
  } catch {
    // It nests deeper than the stack allows.
    return "…";
  }
}

export function toolUse(name: string | undefined, input: Record<string, unknown> = {}): ProviderEvent {
  const subject = [input.command, input.file_path, input.pattern, input.path].find((one) => typeof one === "string");
  return { type: "tool_use", text: cut(`${name} ${subject ?? inJson(input)}`) };
}

export const toolResult = (output: string): ProviderEvent => ({
  type: "tool_result",
  text: cut(output),
});
