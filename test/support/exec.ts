import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, openSync, readFileSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shellLine } from "../../packages/adapters-host/src/shell-line.ts";

/** It ends, and clears up after itself, when this process does. */
function startShell() {
  const folder = mkdtempSync(join(tmpdir(), "railyard-shell-"));
  const options = { cwd: folder, env: { PATH: process.env.PATH }, stdio: "ignore" };
  execFileSync("mkfifo", ["lines", "statuses"], options);
  spawn("/bin/sh", ["-c", 'env -i /bin/sh <lines >statuses; rm -r "$0"', folder], options).unref();
  return { folder, lines: openSync(join(folder, "lines"), "w"), statuses: openSync(join(folder, "statuses"), "r") };
}

let shell;

/** Like `execFileSync`, but from a shell that stays: forking a test's process takes several times as long as git does. */
export function exec(request) {
  const env = Object.fromEntries(Object.entries(request.env).filter(([, value]) => value !== undefined));
  const line = shellLine({ ...request, env }, "utf8");
  if (line === undefined)
    return execFileSync(request.command, request.args, { cwd: request.cwd, env, encoding: "utf8", stdio: "pipe" });
  shell ??= startShell();
  writeFileSync(shell.lines, `${line} >out 2>errors; echo $?\n`);
  const reply = Buffer.alloc(8);
  const status = reply.toString("latin1", 0, readSync(shell.statuses, reply)).trim();
  const [output, errors] = ["out", "errors"].map((name) => {
    const text = readFileSync(join(shell.folder, name), "utf8");
    // What a program leaves running must not write into the next one's output.
    unlinkSync(join(shell.folder, name));
    return text;
  });
  if (status !== "0")
    throw new Error(`Command failed with ${status}: ${[request.command, ...request.args].join(" ")}\n${errors}`);
  return output;
}
