import type { Problem } from "../runs/problem.ts";
import type { Settings } from "../settings/settings.ts";

export const DISK_RECHECK_MS = 15_000;

/** Below this, writes are about to fail. */
const FULL_MB = 16;

/** Why a run is held, if it is. One that has begun goes on until the disk is full, since stopping it would free nothing. */
export function diskProblem(
  freeBytes: number,
  { minFreeDiskMb }: Pick<Settings, "minFreeDiskMb">,
  begun: boolean,
): Problem | null {
  const freeMb = Math.floor(freeBytes / 1e6);
  if (freeMb >= (begun ? Math.min(minFreeDiskMb, FULL_MB) : minFreeDiskMb)) return null;
  const remedy = "Make room, for instance with `railyard clean`";
  if (begun) return { code: "disk_full", message: `The disk has ${freeMb} MB free. The work so far is kept.`, remedy };
  const message = `The disk has ${freeMb} MB free, and a new run starts only with ${minFreeDiskMb} MB.`;
  return { code: "disk_low", message, remedy };
}
