import { callFailures } from "@railyard/core/api";
import { z } from "zod";
import { definePlugin, defineProvider } from "./plugin.ts";

const turnSchema = z.strictObject({
  /** It is played whenever the prompt holds this text, and is otherwise not among the turns. */
  ifPrompt: z.string().optional(),
  /** Written into the worktree, by path. */
  files: z.record(z.string(), z.string()).optional(),
  /** Run in the worktree, after the files are written. */
  shell: z.string().optional(),
  text: z.string().optional(),
  reply: z.unknown().optional(),
  costUsd: z.number().min(0).optional(),
  failure: z
    .object({
      kind: z.enum(callFailures),
      message: z.string(),
      resetsAt: z.string().optional(),
    })
    .optional(),
});

const scriptSchema = z.record(z.string(), z.array(turnSchema).min(1));

/** For each role, its turns in order. The last one repeats. */
export type Script = z.infer<typeof scriptSchema>;

/** Plays the script in its `script` option. No model is involved, and it says so wherever it is shown. */
export const scriptedProvider = defineProvider({
  id: "scripted",
  name: "Scripted provider (no model)",
  models: [],
  defaultModel: null,
  efforts: [],
  capabilities: { resume: false, structuredReply: true, reportsCost: true, reattach: true },
  variables: [],
  localFiles: [],
  options: z.strictObject({ script: scriptSchema.optional() }),

  detect: async ({ options }) =>
    options.script
      ? { ready: true, version: null, billing: "free" }
      : {
          ready: false,
          message: "The scripted provider needs a script in its options. `railyard demo` shows it at work.",
        },

  async call({ options, role, turn: number, prompt, env }, context) {
    const all = options.script?.[role] ?? [];
    const turns = all.filter(({ ifPrompt }) => ifPrompt === undefined);
    const turn =
      all.find(({ ifPrompt }) => ifPrompt !== undefined && prompt.includes(ifPrompt)) ??
      turns[Math.min(number, turns.length - 1)];
    if (!turn) return { text: "", costUsd: 0, failure: { kind: "error", message: `The script has no ${role}.` } };
    let killed = false;
    async function shell(line: string, stdin: string, ...args: string[]) {
      const { exitCode } = await context.spawn({
        command: "/bin/sh",
        args: ["-c", line, "sh", ...args],
        env,
        stdin,
        onLine: (text) => context.emit({ type: "tool_result", text }),
      });
      killed ||= exitCode === null;
    }

    for (const [path, content] of Object.entries(turn.files ?? {})) {
      context.emit({ type: "tool_use", text: `Write ${path} (scripted)` });
      await shell('mkdir -p "./$(dirname "$1")" && cat >"./$1"', content, path);
    }
    if (turn.shell !== undefined) {
      context.emit({ type: "tool_use", text: `${turn.shell} (scripted)` });
      await shell(turn.shell, prompt);
    }
    if (killed) return { text: "", failure: { kind: "error", message: "It was killed." } };
    const { text = "", reply, failure, costUsd = 0 } = turn;
    if (text) context.emit({ type: "text", text });
    return { text, reply, failure, costUsd };
  },
});

export const scriptedPlugin = definePlugin({
  id: "scripted",
  apiVersion: 1,
  setup: () => ({ providers: [scriptedProvider] }),
});
