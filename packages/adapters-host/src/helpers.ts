import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { Processes, ProcessRequest } from "@railyard/core";
import { keptOutput } from "./output.ts";
import { MARKER_VARIABLE, survey } from "./process-table.ts";
import { shellLine } from "./shell-line.ts";
import { newHelperMarker, shellPool } from "./shells.ts";
import { supervise } from "./supervise.ts";
import { terminate } from "./terminate.ts";

/** How long a helper's pipes may stay open after it has exited: a daemon that it started can hold them for ever. */
const PIPE_GRACE_MS = 2000;
const OUTLIVE_MS = 10_000;
const POLL_MS = 50;

function collect(stream: Readable) {
  const output = keptOutput();
  stream.on("data", output.push);
  const closed = new Promise((resolve) => stream.once("close", resolve));
  return async (encoding: BufferEncoding) => {
    // The extra turn lets data that is already in the pipe arrive, should the event loop have been held up.
    const timer = setTimeout(() => setImmediate(() => stream.destroy()), PIPE_GRACE_MS);
    await closed;
    clearTimeout(timer);
    return output.bytes().toString(encoding);
  };
}

async function spawned(request: ProcessRequest, marker: string, encoding: BufferEncoding) {
  const { command, args, cwd, env, stdin = "" } = request;
  // A session of its own has no terminal, so nothing can stop to ask for a password.
  const child = spawn(command, args, { cwd, env: { ...env, [MARKER_VARIABLE]: marker }, detached: true });
  const exited = supervise(child, request);
  const readers = [collect(child.stdout), collect(child.stderr)] as const;
  // A program may exit without reading its input.
  child.stdin.on("error", () => {}).end(stdin, encoding);
  const output = exited.catch(() => {}).then(() => Promise.all([readers[0](encoding), readers[1]("utf8")]));
  const [stdout, stderr] = await output;
  return { ...(await exited), stdout, stderr };
}

/**
 * Short programs such as git and gh. While one runs, a file in `folder` is named for its marker. A push or a new pull
 * request can outlast the server that asked for it, and the next server must not look at the forge before it has landed.
 */
export function helpers(folder: string): Pick<Processes, "capture" | "outliveHelpers"> & { close(): void } {
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  const shells = shellPool();

  async function noted<Value>(marker: string, work: () => Promise<Value>) {
    try {
      writeFileSync(join(folder, marker), "");
    } catch {
      // On a full disk, git is still needed to make room.
    }
    try {
      return await work();
    } finally {
      rmSync(join(folder, marker), { force: true });
    }
  }

  return {
    close: shells.close,

    async capture(request) {
      const { selfContained, signal, timeoutMs, encoding = "utf8" } = request;
      signal?.throwIfAborted();
      // A program that may have to be ended needs a process group of its own.
      const shell = selfContained && !signal && timeoutMs === undefined ? shells.take() : undefined;
      const marker = shell?.marker ?? newHelperMarker();
      try {
        const line = shell && shellLine({ ...request, env: { ...request.env, [MARKER_VARIABLE]: marker } }, encoding);
        return await noted(marker, () => (line ? shell.run(line, encoding) : spawned(request, marker, encoding)));
      } finally {
        if (shell) shells.giveBack(shell);
      }
    },

    async outliveHelpers() {
      const deadline = performance.now() + OUTLIVE_MS;
      for (const marker of readdirSync(folder).filter((name) => /^helper-[\w-]{36}$/.test(name))) {
        const family = { marker, since: statSync(join(folder, marker), { throwIfNoEntry: false })?.mtimeMs ?? 0 };
        while (performance.now() < deadline && survey(family).members.length > 0) await delay(POLL_MS);
        await terminate(family);
        rmSync(join(folder, marker), { force: true });
      }
    },
  };
}
