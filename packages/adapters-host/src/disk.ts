import { statfsSync } from "node:fs";
import type { Disk, Processes } from "@railyard/core";

export const hostDisk = ({ processes, home }: { processes: Processes; home: string }): Disk => ({
  freeBytes() {
    const { bavail, bsize } = statfsSync(home);
    return bavail * bsize;
  },
  async sizeOf(folder, signal) {
    const env = { PATH: "/usr/bin:/bin" };
    const { stdout } = await processes.capture({ command: "du", args: ["-sk", folder], cwd: home, env, signal });
    return (Number.parseInt(stdout, 10) || 0) * 1024;
  },
});
