import type { Problem } from "../runs/problem.ts";
import type { Settings } from "../settings/settings.ts";

export const DISK_RECHECK_MS = 15_000;

/** Why new runs are held, if they are. Runs under way go on, since stopping them would free nothing. */
export function diskProblem(freeBytes: number, { minFreeDiskMb }: Pick<Settings, "minFreeDiskMb">): Problem | null {
  const freeMb = Math.floor(freeBytes / 1e6);
  if (freeMb >= minFreeDiskMb) return null;
  const message = `The disk has ${freeMb} MB free, and a new run starts only with ${minFreeDiskMb} MB.`;
  return { code: "disk_low", message, remedy: "Make room, for instance with `railyard clean`" };
}
