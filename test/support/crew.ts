import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { work } from "../../apps/server/src/index.ts";
import { desk } from "./deliveries.ts";
import { scratch } from "./scratch.ts";

export const eventually = (look) => expect.poll(look, { timeout: 60_000, interval: 20 });

/** A coordinator with workers in this process. Each has a machine of its own, and a line that the test can cut. */
export async function crew({ tools, plugins = [], ...options } = {}) {
  const it = await desk({ tools, plugins, ...options });
  const workers = [];
  const states = async () =>
    Object.fromEntries((await it.railyard.listWorkers()).workers.map((one) => [one.name, one]));
  await it.railyard.updateSettings({ changes: { workerLostSeconds: 3 } });

  async function join(name, { env, files, ...terms } = {}) {
    const box = scratch({ tools, env });
    box.at(box.root).write({ "home/.gitconfig": "", ...files });
    const { secret } = await it.railyard.addWorker({ name });
    const worker = {
      name,
      box,
      token: secret,
      said: [],
      isCut: false,
      /** Is given each call's name and body. Returning true loses the coordinator's answer to it. */
      losesAnswer: () => false,
      async fetch(request) {
        const call = [request.url.split("/").at(-1), await request.clone().json()];
        if (worker.isCut) throw new Error("No route");
        const response = await it.railyard.fetch(request);
        if (worker.isCut || worker.losesAnswer(...call)) throw new Error("No route");
        return response;
      },
      clone: () => box.at(box.at(box.file("data/clones")).sh("echo $PWD/*")),
      async start(changes = {}) {
        const stopping = new AbortController();
        const say = (line) => worker.said.push(line);
        const { fetch, token } = worker;
        const setting = { url: "http://localhost", token, env: box.env, plugins, fetch, say, signal: stopping.signal };
        const ended = work({ ...setting, ...terms, ...changes }).then(
          () => "stopped",
          ({ code }) => code,
        );
        const stop = () => (stopping.abort(), ended);
        Object.assign(worker, { ended, stop });
        onTestFinished(() => ((worker.isCut = false), stop()));
        const joins = () => worker.said.filter((line) => line.startsWith("Joined")).length;
        const before = joins();
        await eventually(async () => [joins() > before, (await states())[name].state]).toEqual([true, "online"]);
      },
    };
    workers.push(worker);
    await worker.start();
    return worker;
  }

  /** Lets time pass, a second at a time and with each other worker heard in each, until this one counts as lost. */
  async function lose(worker) {
    worker.isCut = true;
    while ((await states())[worker.name].state !== "lost") {
      const before = await states();
      it.tick(1);
      for (const { name } of workers.filter((one) => !one.isCut && before[one.name]?.state === "online"))
        await eventually(async () => (await states())[name].lastSeenAt).toBe(it.now());
    }
  }

  /** A shell line that notes each time that it runs, and those notes. */
  function tally(name = "tally") {
    it.box.at(it.box.root).write({ [name]: "" });
    const read = () => readFileSync(it.box.file(name), "utf8").split("\n").filter(Boolean);
    return { note: (what) => `echo ${what} >>${it.box.file(name)}`, read };
  }

  return Object.assign(it, { join, lose, states, tally });
}

export const hosts = (run) => run.steps.map(({ stepId, outcome, worker }) => `${stepId}:${outcome}@${worker}`);
