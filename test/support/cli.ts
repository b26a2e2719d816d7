import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { findServer, stopServer } from "../../apps/cli/src/server-process.ts";

export const BUILT = fileURLToPath(new URL("../../dist/cli.mjs", import.meta.url));

/** The built command, in a scratch machine. Whatever server it starts is stopped when the test ends. */
export function cliIn(box, cwd, entry = BUILT) {
  function launch(args, options = {}) {
    const child = spawn(process.execPath, [...(options.nodeFlags ?? []), entry, ...args], {
      cwd: options.cwd ?? cwd,
      env: { ...box.env, ...options.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    const finished = once(child, "close").then(([code]) => ({
      code,
      ...output,
      json: args.includes("--json") ? JSON.parse(output.stdout.trimEnd().split("\n").at(-1)) : undefined,
    }));
    const printed = (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(output.stdout + output.stderr);
          if (match) resolve(match);
        };
        child.stdout.on("data", look);
        child.stderr.on("data", look);
        child.once("close", () => reject(new Error(`It ended without printing ${pattern}: ${output.stderr}`)));
        look();
      });
    return { child, finished, printed };
  }

  const serverFile = join(box.env.RAILYARD_HOME, "server.json");
  const cli = (args, options) => launch(args, options).finished;
  onTestFinished(async () => {
    const server = await findServer(box.env.RAILYARD_HOME);
    if (server) await stopServer(server.pid);
  });
  return Object.assign(cli, { launch, server: () => JSON.parse(readFileSync(serverFile, "utf8")) });
}

export const freestyle = (agent, check = "true") => [
  "--loop",
  "freestyle",
  "--provider",
  "command",
  "--agent-command",
  agent,
  "--check",
  check,
];
