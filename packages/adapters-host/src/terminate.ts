import { setTimeout as delay } from "node:timers/promises";
import { type Family, survey } from "./process-table.ts";

const GRACE_MS = 1000;
/** A process stuck in the kernel ignores even SIGKILL. */
const GIVE_UP_MS = 10_000;
const POLL_MS = 20;

function send(pid: number, signal: NodeJS.Signals) {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended meanwhile.
  }
}

/** Asks a family of processes to end, kills what remains after a second, and resolves when none is left. */
export async function terminate(family: Family) {
  const began = performance.now();
  let known: number[] = [];
  let suspects: number[] | undefined;
  for (;;) {
    const { members, undecided } = survey({ ...family, known });
    const waited = performance.now() - began;
    // Once no member is left, no new suspect is waited for: on a busy machine, someone else's process is always starting.
    suspects = undecided.filter((pid) => known.length > 0 || (suspects?.includes(pid) ?? true));
    if ((members.length === 0 && (suspects.length === 0 || waited > GRACE_MS)) || waited > GIVE_UP_MS) return;
    for (const pid of members) {
      if (waited > GRACE_MS) send(pid, "SIGKILL");
      else if (!known.includes(pid)) send(pid, "SIGTERM");
    }
    known = members;
    await delay(members.length > 0 ? POLL_MS : 1);
  }
}
