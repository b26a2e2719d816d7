import { delimiter, dirname } from "node:path";
import type { Detection, DetectionContext, Variables } from "@railyard/kernel/plugin";
import { z } from "zod";

export const optionsSchema = z.strictObject({
  path: z.string().startsWith("/", "must be an absolute path").optional(),
  /** `subscription` withholds an API key that happens to be set, so that the login pays. */
  billing: z.enum(["auto", "subscription"]).optional(),
});
export type Options = z.infer<typeof optionsSchema>;

/** A vendor's command line. Its id is both the provider's and the command's. */
export interface Program {
  id: string;
  name: string;
  npmPackage: string;
  /** The variables that would make an API account pay. */
  keys: readonly string[];
  /** The oldest Node that it runs on, if Railyard runs on older ones. */
  needsNode?: string;
}

/** What to start, and with which variables. */
export function launchOf(program: Program, { options, env: given }: { options: Options; env: Variables }) {
  const env = { ...given };
  if (options.billing === "subscription") for (const key of program.keys) delete env[key];
  // Under nvm, the node that a script's first line asks for lies beside the script.
  if (options.path) {
    const folders = [env.PATH, dirname(options.path)].filter(Boolean);
    env.PATH = (program.needsNode ? folders.toReversed() : folders).join(delimiter);
  }
  return { command: options.path ?? program.id, env };
}

export const notReady = (message: string) => ({ ready: false, message }) satisfies Detection;

export async function findProgram(program: Program, context: DetectionContext<Options>) {
  const { command, env } = launchOf(program, context);
  const setPath = `\`railyard config set --global providers.${program.id}.path PATH\``;
  const { exitCode, stdout, stderr } = await context.run(command, ["--version"], env);
  if (exitCode === 127 && !stderr.trim())
    return notReady(
      context.options.path
        ? `There is no program at ${command}. Correct it with ${setPath}.`
        : `${program.name} (\`${command}\`) is not on the PATH. Install it with \`npm install -g ${program.npmPackage}\`, ` +
            `or, if nvm or the like keeps it elsewhere, name it with ${setPath}.`,
    );
  if (exitCode !== 0)
    return notReady(
      `\`${command} --version\` failed: ${stderr.trim().slice(0, 500) || `exit code ${exitCode}`}. ` +
        (program.needsNode ? `It needs Node ${program.needsNode} or later. ` : "") +
        `If it needs a node that is not on the PATH, name the ${program.id} that lies beside that node with ${setPath}.`,
    );
  return { ready: true as const, version: stdout.trim().split("\n", 1)[0] ?? null };
}

/** The flags that have a value. */
export const flags = (values: Record<string, string | number | null | undefined>) =>
  Object.entries(values).flatMap(([flag, value]) => (value ? [flag, String(value)] : []));
