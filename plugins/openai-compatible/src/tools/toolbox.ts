import type { CallContext, CallRequest } from "railyard/plugin";
import { z } from "zod";
import { clipMiddle } from "../clip.ts";
import { messageOf } from "../failure.ts";
import { parseJson } from "../json.ts";
import type { ToolCall } from "../messages.ts";
import type { Options } from "../options.ts";
import { edit, read, write } from "./files.ts";
import { grep, list } from "./search.ts";
import { shell } from "./shell.ts";
import type { Bench } from "./tool.ts";

const LOGGED_CHARACTERS = 2000;

const argumentsOf = (call: ToolCall) =>
  z.record(z.string(), z.unknown()).safeParse(parseJson(call.function.arguments)).data;

/** Servers parse the arguments of earlier calls, and refuse a whole conversation over malformed ones. */
export const sendable = (call: ToolCall): ToolCall =>
  argumentsOf(call) ? call : { ...call, function: { ...call.function, arguments: "{}" } };

/** The tools of one call. A reader's has none that writes, whatever the model asks for. */
export function toolbox({ access, cwd, folder, env, options }: CallRequest<Options>, context: CallContext) {
  const { emit, signal, spawn } = context;
  const tools = [read, grep, list, ...(access === "write" ? [write, edit, shell] : [])];
  const withoutKey = Object.entries(env).filter(([name]) => name !== options.keyVariable);
  const bench: Bench = { cwd, folder, spawn, env: Object.fromEntries(withoutKey) };

  async function attempt(call: ToolCall) {
    const { name } = call.function;
    const input = argumentsOf(call);
    const subject = input?.command ?? input?.pattern ?? input?.path;
    emit({ type: "tool_use", text: typeof subject === "string" ? `${name} ${clipMiddle(subject, 300)}` : name });
    const tool = tools.find((one) => one.name === name);
    if (!tool) throw new Error(`You have no tool "${name}". Use ${tools.map((one) => one.name).join(", ")}.`);
    if (!input)
      throw new Error(
        `The arguments are not a JSON object. Call again. You sent: ${clipMiddle(call.function.arguments, 300)}`,
      );
    // Models give null for an argument that they mean to leave out.
    return tool.run(Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)), bench);
  }

  return {
    offered: tools.map(({ name, description, input }) => {
      const { $schema: _dialect, ...parameters } = z.toJSONSchema(input, { io: "input" });
      return { type: "function", function: { name, description, parameters } };
    }),

    /** Rejects only when the call is aborted. */
    async run(call: ToolCall) {
      signal.throwIfAborted();
      const result = await attempt(call).catch((error: unknown) => {
        signal.throwIfAborted();
        return `Error: ${messageOf(error)}`;
      });
      emit({ type: "tool_result", text: clipMiddle(result, LOGGED_CHARACTERS) });
      // Half a surrogate pair, left by a cut, is not valid JSON to every server.
      return Buffer.from(result).toString();
    },
  };
}
