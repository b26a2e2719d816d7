import type { ProviderEvent } from "@railyard/kernel/plugin";

const MAX_TOOL_CHARACTERS = 2000;

export function toolUse(name: string | undefined, input: Record<string, unknown> = {}): ProviderEvent {
  const subject = [input.command, input.file_path, input.pattern, input.path].find((one) => typeof one === "string");
  return { type: "tool_use", text: `${name} ${subject ?? JSON.stringify(input)}`.slice(0, MAX_TOOL_CHARACTERS) };
}

export const toolResult = (output: string): ProviderEvent => ({
  type: "tool_result",
  text: output.slice(0, MAX_TOOL_CHARACTERS),
});
