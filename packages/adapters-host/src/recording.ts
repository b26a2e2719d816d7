import { type ChildProcess, spawn } from "node:child_process";
import {
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import { type Processes, wasEnded } from "@railyard/core";
import { appendFeed, driveFeeder, feeding } from "./feed.ts";
import { follow, tailOf } from "./follow.ts";
import { type Family, hasMemberRunning, MARKER_VARIABLE } from "./process-table.ts";
import { supervise } from "./supervise.ts";
import { terminate } from "./terminate.ts";

const STDERR_TAIL_BYTES = 8000;
const POLL_MS = 50;
const POLLS_PER_SEARCH = 10;

/** The exit status goes to a file from a shell of its own, so that it is there even if this process is not. */
const RECORDING = '"$@"; status=$?; echo $status >"$0"; exit $status';

function numberIn(file: string) {
  const text = existsSync(file) ? readFileSync(file, "latin1").trim() : "";
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** Notes how many lines have been passed on, so that a later process does not log them again. */
function bookmark(folder: string) {
  let lines = 0;
  let due: NodeJS.Immediate | undefined;
  function note() {
    due = undefined;
    try {
      // The count only grows, so it is overwritten in place and the file is never seen empty.
      const file = openSync(join(folder, "seen"), constants.O_WRONLY | constants.O_CREAT);
      try {
        writeFileSync(file, `${lines}`);
      } finally {
        closeSync(file);
      }
    } catch {
      // At worst, some lines are logged twice.
    }
  }
  return (isNew = true) => {
    lines++;
    if (isNew) due ??= setImmediate(note);
  };
}

async function* copied(pieces: AsyncIterable<string>, file: string) {
  for await (const piece of pieces) {
    appendFileSync(file, piece);
    yield piece;
  }
}

export const record: Processes["record"] = async (request) => {
  const { folder, marker, mergeOutput } = request;
  request.signal?.throwIfAborted();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  rmSync(join(folder, "exit"), { force: true });
  const { stdin = "" } = request;
  const isText = typeof stdin === "string";
  const feed = isText ? request.feed : undefined;
  writeFileSync(join(folder, "stdin"), isText ? stdin : "");
  const files = [
    openSync(join(folder, "stdin"), "r"),
    openSync(join(folder, "stdout"), "w"),
    ...(mergeOutput ? [] : [openSync(join(folder, "stderr"), "w")]),
  ];
  let child: ChildProcess;
  try {
    const script = feed ? [feeding(RECORDING), join(folder, "exit"), feed.until] : [RECORDING, join(folder, "exit")];
    child = spawn("/bin/sh", ["-c", ...script, request.command, ...request.args], {
      cwd: request.cwd,
      env: { ...request.env, [MARKER_VARIABLE]: marker },
      stdio: [isText && !feed ? files[0] : "pipe", files[1], files.at(-1), feed ? "pipe" : "ignore"],
      detached: true,
    });
  } finally {
    files.forEach(closeSync);
  }

  const unreadable = new AbortController();
  const signal = AbortSignal.any([unreadable.signal, ...(request.signal ? [request.signal] : [])]);
  const exited = supervise(child, { timeoutMs: request.timeoutMs, signal }, marker);
  // A program may exit without reading its input.
  if (!isText && child.stdin) pipeline(copied(stdin, join(folder, "stdin")), child.stdin).catch(() => {});
  const watchFeed = feed && driveFeeder(child, feed, folder);
  if (child.pid !== undefined) request.onStart?.(child.pid);
  const count = request.attachable ? bookmark(folder) : () => {};
  await follow(
    join(folder, "stdout"),
    exited,
    (line) => {
      watchFeed?.(line);
      request.onLine(line);
      count();
    },
    signal,
  ).catch((error: unknown) => unreadable.abort(error));
  const exit = await exited;
  unreadable.signal.throwIfAborted();
  return { ...exit, stderr: mergeOutput ? "" : await tailOf(join(folder, "stderr"), STDERR_TAIL_BYTES) };
};

/** A process id proves nothing after a restart. The recording shell is known by its marker and its command line. */
async function untilRecorded(family: Family, exitFile: string, signal: AbortSignal) {
  for (let polls = 0; numberIn(exitFile) === null && !signal.aborted; polls++) {
    if (polls % POLLS_PER_SEARCH === 0 && !hasMemberRunning(family, RECORDING)) break;
    await delay(POLL_MS);
  }
  return numberIn(exitFile);
}

export const attach: Processes["attach"] = async ({ folder, marker, since, onLine, ...request }) => {
  if (!existsSync(join(folder, "stderr"))) return { exitCode: null, stderr: "" };
  const family = { marker, since: Date.parse(since) };
  const unreadable = new AbortController();
  const signal = AbortSignal.any([unreadable.signal, ...(request.signal ? [request.signal] : [])]);
  // A call's programs share its marker, so one that has ended says nothing about what still carries it.
  const ended = numberIn(join(folder, "exit"));
  const exited =
    ended === null
      ? untilRecorded(family, join(folder, "exit"), signal).finally(() => terminate(family))
      : Promise.resolve(ended);

  const stopAdding = request.feed && appendFeed(request.feed, folder);
  let toReplay = numberIn(join(folder, "seen")) ?? 0;
  const count = bookmark(folder);
  await follow(
    join(folder, "stdout"),
    exited,
    (line) => {
      const again = toReplay-- > 0;
      onLine(line, again);
      count(!again);
    },
    signal,
  ).catch((error: unknown) => unreadable.abort(error));
  const status = await exited;
  stopAdding?.();
  unreadable.signal.throwIfAborted();
  if (status === null) signal.throwIfAborted();
  const exitCode = wasEnded({ exitCode: status }) ? null : status;
  return { exitCode, stderr: await tailOf(join(folder, "stderr"), STDERR_TAIL_BYTES) };
};
