import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { Processes } from "@railyard/core";
import { MARKER_VARIABLE, membersOf } from "./process-table.ts";
import { supervise } from "./supervise.ts";
import { terminate } from "./terminate.ts";

const MAX_CAPTURE_BYTES = 256 * 1024 * 1024;
/** How long a helper's pipes may stay open after it has exited: a daemon that it started can hold them for ever. */
const PIPE_GRACE_MS = 2000;
const OUTLIVE_MS = 10_000;
const POLL_MS = 50;

function collect(stream: Readable) {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_CAPTURE_BYTES) chunks.push(chunk);
  });
  const closed = new Promise((resolve) => stream.once("close", resolve));
  return async (encoding: BufferEncoding) => {
    // The extra turn lets data that is already in the pipe arrive, should the event loop have been held up.
    const timer = setTimeout(() => setImmediate(() => stream.destroy()), PIPE_GRACE_MS);
    await closed;
    clearTimeout(timer);
    if (size > MAX_CAPTURE_BYTES) throw new Error("A helper program printed more than 256 MiB.");
    return Buffer.concat(chunks).toString(encoding);
  };
}

/**
 * Short programs such as git and gh. While one runs, a file in `folder` is named for its marker. A push or a new pull
 * request can outlast the server that asked for it, and the next server must not look at the forge before it has landed.
 */
export function helpers(folder: string): Pick<Processes, "capture" | "outliveHelpers"> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  function enter(marker: string) {
    try {
      writeFileSync(join(folder, marker), "");
    } catch {
      // On a full disk, git is still needed to make room.
    }
  }

  return {
    async capture(request) {
      const { command, args, cwd, env, stdin = "", encoding = "utf8" } = request;
      request.signal?.throwIfAborted();
      const marker = `helper-${randomUUID()}`;
      enter(marker);
      try {
        // A session of its own has no terminal, so nothing can stop to ask for a password.
        const child = spawn(command, args, { cwd, env: { ...env, [MARKER_VARIABLE]: marker }, detached: true });
        const exited = supervise(child, request);
        const readers = [collect(child.stdout), collect(child.stderr)] as const;
        // A program may exit without reading its input.
        child.stdin.on("error", () => {}).end(stdin, encoding);
        const output = exited.catch(() => {}).then(() => Promise.all([readers[0](encoding), readers[1]("utf8")]));
        const [stdout, stderr] = await output;
        return { ...(await exited), stdout, stderr };
      } finally {
        rmSync(join(folder, marker), { force: true });
      }
    },

    async outliveHelpers() {
      const deadline = performance.now() + OUTLIVE_MS;
      for (const marker of readdirSync(folder).filter((name) => /^helper-[\w-]{36}$/.test(name))) {
        const family = { marker, since: statSync(join(folder, marker), { throwIfNoEntry: false })?.mtimeMs ?? 0 };
        while (performance.now() < deadline && membersOf(family).length > 0) await delay(POLL_MS);
        await terminate(family);
        rmSync(join(folder, marker), { force: true });
      }
    },
  };
}
