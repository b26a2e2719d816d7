import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { expect } from "vitest";
import { builtServer } from "../support/browser.ts";
import { scratch } from "../support/scratch.ts";
import { drive } from "../support/yard.ts";

/** Has the server collect its garbage at a signal, and say what is left. */
const probe = (file) => `process.on("SIGUSR2", () => {
  require("node:v8").setFlagsFromString("--expose-gc");
  require("node:vm").runInNewContext("gc")();
  require("node:fs").writeFileSync("${file}.new", String(process.memoryUsage().heapUsed));
  require("node:fs").renameSync("${file}.new", "${file}");
});`;

/** The built server with the sandbox off, and one project. `PROFILE` names a folder for the server's CPU profiles. */
export async function served({ files, settings = {}, prepare, ...machine } = {}) {
  const box = scratch({ ...machine, env: { RAILYARD_SANDBOX: "off" } });
  const repo = box.repository(files);
  await prepare?.(box, repo);
  const heapFile = box.file("heap");
  box.at(box.root).write({ "probe.cjs": probe(heapFile) });
  const profiling = process.env.PROFILE ? ["--cpu-prof", `--cpu-prof-dir=${process.env.PROFILE}`] : [];
  const server = await builtServer(box, ["--require", box.file("probe.cjs"), ...profiling]);
  await server.api.updateSettings({ changes: settings });
  const project = await drive(server.api, repo);

  /** In MiB. */
  async function liveHeap() {
    rmSync(heapFile, { force: true });
    process.kill(server.cli.server().pid, "SIGUSR2");
    await expect.poll(() => existsSync(heapFile), { timeout: 30_000 }).toBe(true);
    return Number(readFileSync(heapFile, "utf8")) / 2 ** 20;
  }

  /** Gives the decision that the action leads to. */
  async function decide({ deliveryId, decision: expectedDecision }, action) {
    const request = { projectId: project.projectId, prDeliveryId: deliveryId, action, expectedDecision };
    return (await server.api.decideDelivery(request)).decision;
  }

  /** Until what follows a decision, such as removing the worktree, is over. */
  const untilTidy = () =>
    expect.poll(async () => (await server.api.getServer()).idle, { timeout: 60_000, interval: 10 }).toBe(true);

  return { box, repo, server, api: server.api, liveHeap, decide, untilTidy, ...project };
}

/** For floors, which must not hold this process up while they run. */
export async function shell(box, cwd, line) {
  const child = spawn("sh", ["-ec", line], { cwd, env: box.env, stdio: ["ignore", "ignore", "inherit"] });
  expect([line, (await once(child, "exit"))[0]]).toEqual([line, 0]);
}
