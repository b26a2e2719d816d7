import { closeSync, existsSync, fstatSync, openSync, readSync, statfsSync } from "node:fs";
import type { Disk, Processes } from "@railyard/core";

export const isDiskFull = (error: unknown) =>
  error instanceof Error && "code" in error && (error.code === "ENOSPC" || error.code === "EDQUOT");

export const hostDisk = ({ processes, home, log }: { processes: Processes; home: string; log: string }): Disk => ({
  freeBytes() {
    const { bavail, bsize } = statfsSync(home);
    return bavail * bsize;
  },
  serverLog(maxBytes) {
    if (!existsSync(log)) return "";
    const file = openSync(log, "r");
    try {
      const from = Math.max(0, fstatSync(file).size - maxBytes);
      const bytes = Buffer.alloc(maxBytes);
      const text = bytes.toString("utf8", 0, readSync(file, bytes, 0, maxBytes, from));
      // Half a secret would not be recognised.
      return from === 0 ? text : text.replace(/^.*\n?/, "");
    } finally {
      closeSync(file);
    }
  },
  async sizeOf(folder, signal) {
    const env = { PATH: "/usr/bin:/bin" };
    const { stdout } = await processes.capture({ command: "du", args: ["-sk", folder], cwd: home, env, signal });
    return (Number.parseInt(stdout, 10) || 0) * 1024;
  },
});
