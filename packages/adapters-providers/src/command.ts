import { z } from "zod";
import { isLimitMessage } from "./shared/limit.ts";
import { settled } from "./shared/settle.ts";

/** A reply is read from its end, so that is the part to keep. */
const MAX_REPLY_CHARACTERS = 1_000_000;

/** Any program: it reads the prompt on standard input, works in the current folder, and prints its reply. */
export const commandProvider = settled({
  id: "command",
  name: "Your command",
  models: [],
  defaultModel: null,
  efforts: [],
  capabilities: { resume: false, structuredReply: false, reportsCost: false, reattach: true },
  variables: [],
  localFiles: [],
  options: z.strictObject({
    command: z.string().trim().min(1).max(65_536).optional(),
    state: z
      .array(z.string().regex(/^~?\/./, "must begin with / or ~/"))
      .max(100)
      .optional(),
  }),
  state: (_env, options) => ({ paths: options.state ?? [] }),

  detect: async ({ options }) =>
    options.command
      ? { ready: true, version: null, billing: "unknown" }
      : {
          ready: false,
          message:
            "The command provider has no command. Pass --agent-command LINE, or run `railyard config set providers.command.command LINE`.",
        },

  async call({ options, role, prompt, env, access, model }, context) {
    let text = "";
    const { exitCode, stderr } = await context.spawn({
      command: "/bin/sh",
      args: ["-c", options.command ?? ""],
      env: { ...env, RAILYARD_ROLE: role, RAILYARD_ACCESS: access, ...(model !== null && { RAILYARD_MODEL: model }) },
      stdin: prompt,
      onLine(line) {
        text += `${line}\n`;
        if (text.length > 2 * MAX_REPLY_CHARACTERS) text = text.slice(-MAX_REPLY_CHARACTERS);
        context.emit({ type: "text", text: line });
      },
    });
    if (stderr.trim()) context.emit({ type: "notice", text: stderr.trimEnd() });
    const output = `${text}${stderr}`;
    if (isLimitMessage(output)) return { text, failure: { kind: "quota", message: output.trim() } };
    if (exitCode === 0) return { text };
    const said = (stderr.trim() || text.trim()).slice(-2000);
    const message = `it ${exitCode === null ? "was killed" : `exited with ${exitCode}`}${said ? `: ${said}` : "."}`;
    return { text, failure: { kind: exitCode === 126 || exitCode === 127 ? "not_found" : "error", message } };
  },
});
