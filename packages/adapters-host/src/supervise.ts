import type { ChildProcess } from "node:child_process";
import { afterAwake, type ProcessExit, type ProcessRequest } from "@railyard/core";
import { systemClock } from "./system.ts";
import { terminate } from "./terminate.ts";

/** Waits for a child that leads its own group. With a marker, its descendants are ended however it exits. */
export async function supervise(
  child: ChildProcess,
  request: Pick<ProcessRequest, "timeoutMs" | "signal">,
  marker?: string,
): Promise<ProcessExit> {
  const family = { marker, leader: child.pid, since: Date.now() };
  let timedOut = false;
  let ending: Promise<void> | undefined;
  const end = () => void (ending ??= terminate(family));
  const expire = () => {
    timedOut = true;
    end();
  };
  const cancelLimit = request.timeoutMs === undefined ? () => {} : afterAwake(systemClock, request.timeoutMs, expire);
  request.signal?.addEventListener("abort", end);
  try {
    const exitCode = await new Promise<number | null>((resolve, reject) => {
      child.once("exit", resolve);
      child.once("error", (error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT" || error.code === "EACCES") resolve(error.code === "ENOENT" ? 127 : 126);
        else reject(error);
      });
    });
    cancelLimit();
    const cutShort = request.signal?.aborted;
    if (marker !== undefined) end();
    await ending;
    if (cutShort) request.signal?.throwIfAborted();
    return { exitCode, timedOut };
  } finally {
    cancelLimit();
    request.signal?.removeEventListener("abort", end);
  }
}
