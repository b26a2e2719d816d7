import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { ProcessExit, Processes, ProcessRequest } from "@railyard/core";
import { follow, tailOf } from "./follow.ts";
import { MARKER_VARIABLE } from "./process-table.ts";
import { terminate } from "./terminate.ts";

const MAX_CAPTURE_BYTES = 256 * 1024 * 1024;
const STDERR_TAIL_BYTES = 8000;
/** How long a helper's pipes may stay open after it has exited: a daemon that it started can hold them for ever. */
const PIPE_GRACE_MS = 2000;

/** The exit status goes to a file from a shell of its own, so that it is there even if this process is not. */
const RECORDING_SHELL = '"$@"; status=$?; echo $status >"$0"; exit $status';

/** Waits for a child that leads its own group. With a marker, its descendants are ended however it exits. */
async function supervise(child: ChildProcess, request: ProcessRequest, marker?: string): Promise<ProcessExit> {
  const family = { marker, leader: child.pid, since: Date.now() };
  let timedOut = false;
  let ending: Promise<void> | undefined;
  const end = () => void (ending ??= terminate(family));
  const expire = () => {
    timedOut = true;
    end();
  };
  const timer = request.timeoutMs === undefined ? undefined : setTimeout(expire, request.timeoutMs);
  request.signal?.addEventListener("abort", end);
  try {
    const exitCode = await new Promise<number | null>((resolve, reject) => {
      child.once("exit", resolve);
      child.once("error", (error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT" || error.code === "EACCES") resolve(error.code === "ENOENT" ? 127 : 126);
        else reject(error);
      });
    });
    clearTimeout(timer);
    const cutShort = request.signal?.aborted;
    if (marker !== undefined) end();
    await ending;
    if (cutShort) request.signal?.throwIfAborted();
    return { exitCode, timedOut };
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener("abort", end);
  }
}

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

export const hostProcesses = (): Processes => ({
  async capture(request) {
    const { command, args, cwd, env, stdin = "", encoding = "utf8" } = request;
    request.signal?.throwIfAborted();
    // A session of its own has no terminal, so nothing can stop to ask for a password.
    const child = spawn(command, args, { cwd, env, detached: true });
    const exited = supervise(child, request);
    const readers = [collect(child.stdout), collect(child.stderr)] as const;
    // A program may exit without reading its input.
    child.stdin.on("error", () => {}).end(stdin, encoding);
    const output = exited.catch(() => {}).then(() => Promise.all([readers[0](encoding), readers[1]("utf8")]));
    const [stdout, stderr] = await output;
    return { ...(await exited), stdout, stderr };
  },

  async record(request) {
    const { folder, marker, mergeOutput } = request;
    request.signal?.throwIfAborted();
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, "stdin"), request.stdin ?? "");
    const files = [
      openSync(join(folder, "stdin"), "r"),
      openSync(join(folder, "stdout"), "w"),
      ...(mergeOutput ? [] : [openSync(join(folder, "stderr"), "w")]),
    ];
    let child: ChildProcess;
    try {
      child = spawn("/bin/sh", ["-c", RECORDING_SHELL, join(folder, "exit"), request.command, ...request.args], {
        cwd: request.cwd,
        env: { ...request.env, [MARKER_VARIABLE]: marker },
        stdio: [files[0], files[1], files.at(-1)],
        detached: true,
      });
    } finally {
      files.forEach(closeSync);
    }

    const unreadable = new AbortController();
    const signal = AbortSignal.any([unreadable.signal, ...(request.signal ? [request.signal] : [])]);
    const exited = supervise(child, { ...request, signal }, marker);
    if (child.pid !== undefined) request.onStart?.(child.pid);
    await follow(join(folder, "stdout"), exited, (line) => request.onLine(line)).catch((error: unknown) =>
      unreadable.abort(error),
    );
    const exit = await exited;
    unreadable.signal.throwIfAborted();
    return { ...exit, stderr: mergeOutput ? "" : await tailOf(join(folder, "stderr"), STDERR_TAIL_BYTES) };
  },

  endStrays: (marker, since) => terminate({ marker, since: Date.parse(since) }),
});
