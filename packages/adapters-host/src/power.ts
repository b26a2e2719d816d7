import { spawn } from "node:child_process";
import { basename } from "node:path";
import { pickVariables, type Power, type Variables } from "@railyard/core";
import { findProgram } from "./find-program.ts";

/** Each holds the machine awake for as long as the command after these arguments runs. */
const PROGRAMS: Record<string, string[]> = {
  "systemd-inhibit": ["--what=idle:sleep", "--who=Railyard", "--why=Runs are under way", "--mode=block"],
  caffeinate: ["-i", "-s"],
};

export function hostPower({ env }: { env: Variables }): Power {
  const program = () => Object.keys(PROGRAMS).flatMap((name) => findProgram(name, env.PATH) ?? [])[0] ?? null;
  return {
    program,
    hold() {
      const path = program();
      if (path === null) return () => {};
      // `cat` ends when its input does, and so also when this process is killed.
      const child = spawn(path, [...(PROGRAMS[basename(path)] ?? []), "/bin/cat"], {
        cwd: "/",
        env: pickVariables(env, ["PATH", "HOME", "XDG_*", "DBUS_*"]),
        stdio: ["pipe", "ignore", "ignore"],
      });
      child.on("error", () => {}).unref();
      child.stdin?.on("error", () => {});
      return () => void child.stdin?.destroy();
    },
  };
}
