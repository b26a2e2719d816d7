import type { CallContext, Variables } from "railyard/plugin";
import { z } from "zod";

export const MAX_OUTPUT_CHARACTERS = 64 * 1024;

/** Where tools work. `env` lacks the key, and `folder` is outside the worktree. */
export interface Bench {
  cwd: string;
  folder: string;
  env: Variables;
  spawn: CallContext["spawn"];
}

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  /** What it throws goes back to the model. */
  run(input: unknown, bench: Bench): Promise<string>;
}

export const defineTool = <Input>(tool: {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  run(input: Input, bench: Bench): Promise<string>;
}): Tool => ({
  ...tool,
  async run(input, bench) {
    const parsed = tool.input.safeParse(input);
    if (!parsed.success) throw new Error(`The arguments do not fit ${tool.name}.\n${z.prettifyError(parsed.error)}`);
    return tool.run(parsed.data, bench);
  },
});
