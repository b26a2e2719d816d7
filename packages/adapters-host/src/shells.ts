import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { keptOutput } from "./output.ts";
import { MARKER_VARIABLE } from "./process-table.ts";
import { terminate } from "./terminate.ts";

const IDLE_MS = 2000;
/** A shell adds a signal's number to 128. Git itself exits with 128 and 129. */
const HIGHEST_OWN_STATUS = 129;
const STATUS_DIGITS = 3;

export const newHelperMarker = () => `helper-${randomUUID()}`;

/** Reads a stream up to the token, and the status that follows it. The status is null if the shell has died instead. */
function readUntil(stream: Readable, token: string) {
  const output = keptOutput();
  const trailer = token.length + STATUS_DIGITS;
  let held: Buffer = Buffer.alloc(0);
  let finish: (status: number | null) => void;
  function onData(chunk: Buffer) {
    const bytes = Buffer.concat([held, chunk]);
    const at = bytes.indexOf(token);
    const end = at >= 0 ? at : Math.max(0, bytes.length - trailer);
    output.push(bytes.subarray(0, end));
    held = bytes.subarray(end);
    if (at >= 0 && held.length >= trailer) finish(Number(held.toString("latin1", token.length, trailer)));
  }
  const onClose = () => finish(null);
  return new Promise<{ status: number | null; output: typeof output }>((resolve) => {
    finish = (status) => {
      stream.off("data", onData).off("close", onClose);
      resolve({ status, output });
    };
    stream.on("data", onData).on("close", onClose);
  });
}

/** It ends when its input does, and so also when this process is killed, once the program in hand has finished. */
function startShell() {
  const marker = newHelperMarker();
  const since = Date.now();
  // A session of its own has no terminal, so nothing can stop to ask for a password.
  const child = spawn("/bin/sh", [], { cwd: "/", env: { [MARKER_VARIABLE]: marker }, detached: true });
  child.on("error", () => {});
  if (child.pid === undefined) return undefined;
  const pipes = [child.stdin, child.stdout, child.stderr];
  child.stdin.on("error", () => {});

  function holdProcessOpen(hold: boolean) {
    for (const handle of [child, ...pipes.filter((pipe) => pipe instanceof Socket)])
      if (hold) handle.ref();
      else handle.unref();
  }

  /** Nobody is left to tell how its program ends, so that must not work on unseen. */
  async function abandon() {
    await terminate({ marker, since });
    for (const pipe of pipes) pipe.destroy();
  }

  return {
    marker,
    isUsable: () => child.exitCode === null && child.signalCode === null && !pipes.some((pipe) => pipe.destroyed),
    end: () => void child.stdin.end(),
    async run(line: string, encoding: BufferEncoding) {
      const token = randomUUID();
      const reading = Promise.all([readUntil(child.stdout, token), readUntil(child.stderr, token)]);
      let abandoning: Promise<void> | undefined;
      const onExit = () => void (abandoning = abandon());
      child.once("exit", onExit);
      holdProcessOpen(true);
      const trailer = `printf '${token}%0${STATUS_DIGITS}d'`;
      child.stdin.write(`{ ${line}; ${trailer} $?; ${trailer} 0 >&2; }\n`);
      const [{ status, output }, errors] = await reading;
      child.off("exit", onExit);
      await abandoning;
      holdProcessOpen(false);
      return {
        exitCode: status !== null && status <= HIGHEST_OWN_STATUS ? status : null,
        timedOut: false,
        stdout: output.bytes().toString(encoding),
        stderr: errors.output.bytes().toString("utf8"),
      };
    },
  };
}

type Shell = NonNullable<ReturnType<typeof startShell>>;

/**
 * Shells that start one program at a time. Forking Node takes several times as long as a git command does, and blocks
 * the event loop meanwhile. Forking a shell takes next to nothing.
 */
export function shellPool() {
  const idle = new Map<Shell, NodeJS.Timeout>();

  function withdraw(shell: Shell) {
    clearTimeout(idle.get(shell));
    idle.delete(shell);
    return shell;
  }

  return {
    /** Undefined if none can be started. */
    take() {
      const shell = [...idle.keys()].findLast((one) => one.isUsable());
      return shell ? withdraw(shell) : startShell();
    },
    giveBack: (shell: Shell) => void idle.set(shell, setTimeout(() => withdraw(shell).end(), IDLE_MS).unref()),
    close() {
      for (const shell of idle.keys()) withdraw(shell).end();
    },
  };
}
