import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const RESERVE_BYTES = 4 * 1024 * 1024;

/** A file that holds a little room, so that on a full disk there is still a way to record why work has stopped. */
export function diskReserve(path: string) {
  function freeBytes() {
    const { bavail, bsize } = statfsSync(dirname(path));
    return bavail * bsize;
  }
  let held = existsSync(path);

  /** Whether that made any room. */
  function spend() {
    const had = held;
    rmSync(path, { force: true });
    held = false;
    return had;
  }

  function refill() {
    if (held || freeBytes() < 4 * RESERVE_BYTES) return;
    try {
      // Not zeros, which some file systems store in no room at all.
      writeFileSync(path, randomBytes(RESERVE_BYTES));
      held = true;
    } catch {
      spend();
    }
  }

  if (freeBytes() < RESERVE_BYTES) spend();
  return { spend, refill };
}
