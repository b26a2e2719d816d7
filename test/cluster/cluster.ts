import { onTestFinished } from "vitest";
import { builtServer } from "../support/browser.ts";
import { eventually } from "../support/crew.ts";
import { scratch } from "../support/scratch.ts";
import { workerProcess } from "../support/worker-process.ts";
import { drive } from "../support/yard.ts";
import { installTemporalPlugin, startTemporal } from "./temporal.ts";

/** The built coordinator and workers, each a process with a scratch machine of its own, and a real Temporal if asked. */
export async function cluster({ scheduler, workers: count, slots, settings, files }) {
  const temporal = scheduler === "temporal" ? await startTemporal() : undefined;
  onTestFinished(() => temporal?.stop());
  function machine(config) {
    const box = scratch();
    if (temporal) installTemporalPlugin(box.env.RAILYARD_HOME, config);
    return box;
  }

  const box = machine({ address: temporal?.address });
  const repo = box.repository(files);
  const server = await builtServer(box);
  const { api, url } = server;
  await api.updateSettings({ changes: settings });
  const workers = [];
  for (let number = 1; number <= count; number++) {
    const { name, secret: token } = await api.addWorker({ name: `w${number}` });
    workers.push({ name, ...workerProcess({ url, token, flags: ["--slots", `${slots}`], box: machine({}) }) });
  }
  const states = async () => (await api.listWorkers()).workers.map(({ state }) => state);
  await eventually(states).toEqual(workers.map(() => "online"));
  const project = await drive(api, repo);

  /** More than one launch may carry. */
  async function startMany(total, options) {
    const runs = [];
    while (runs.length < total) {
      const specs = Array.from(
        { length: Math.min(20, total - runs.length) },
        (_, index) => `Task ${runs.length + index}`,
      );
      runs.push(...(await project.startAll({ ...options, specs })));
    }
    return runs;
  }

  return { box, repo, server, api, temporal, workers, states, startMany, ...project };
}
