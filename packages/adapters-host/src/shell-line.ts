import type { ProcessRequest } from "@railyard/core";

/** Input is spelled out in the line, at up to four characters a byte. */
const MAX_INPUT_LENGTH = 64 * 1024;

const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** A format for `printf`, which is the only way for a shell to give a NUL. */
const spelled = (bytes: Buffer) =>
  bytes.toString("latin1").replace(/[^\w/.]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);

/**
 * A command for `sh` that runs the program as `spawn` would, and leaves the shell as it was. It is one compound command,
 * so a shell that gets only part of it runs nothing. Undefined for a request that a shell cannot carry.
 */
export function shellLine({ command, args, cwd, env, stdin = "" }: ProcessRequest, encoding: BufferEncoding) {
  const variables = Object.entries(env);
  if (stdin.length > MAX_INPUT_LENGTH || variables.some(([name]) => !/^[A-Za-z_]\w*$/.test(name))) return undefined;
  const program = [
    `cd -P -- ${quote(cwd)} 2>/dev/null || exit 127`,
    "unset PWD OLDPWD",
    ...variables.map(([name, value]) => `export ${name}=${quote(value)}`),
    `command -v ${quote(command)} >/dev/null || exit 127`,
    `exec ${[command, ...args].map(quote).join(" ")}`,
  ].join("; ");
  if (program.includes("\0")) return undefined;
  if (stdin === "") return `(${program}) </dev/null`;
  return `{ printf '${spelled(Buffer.from(stdin, encoding))}' 2>/dev/null | (${program}); }`;
}
