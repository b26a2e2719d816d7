import { refuse } from "../errors.ts";
import type { Loop } from "../loops/loop.ts";
import type { Billing } from "../pricing/call.ts";
import type { Agent } from "../providers/cast.ts";
import type { Settings } from "../settings/settings.ts";
import type { Reader } from "../storage/store.ts";
import type { Offer, Worker } from "./worker.ts";

export type Joined = Worker & { offer: Offer };

/** What a run asks of its worker. */
export interface Needs {
  agents: readonly Pick<Agent, "provider" | "billing">[];
  settings: Pick<Settings, "providers" | "workerLabels">;
  steps: readonly string[];
  sandbox: boolean;
}

export const joinedWorkers = (reader: Reader) =>
  reader.workers.all().filter((worker): worker is Joined => worker.offer !== null);

export const goesToWorkers = (reader: Reader, { runOn }: Pick<Settings, "runOn">) =>
  runOn === "workers" || (runOn === "auto" && joinedWorkers(reader).length > 0);

export const pluginStepsIn = (loop: Loop): string[] => [
  ...loop.steps.flatMap(({ kind, config: { use } }) => (kind === "plugin" && typeof use === "string" ? use : [])),
  ...(loop.forks ?? []).flatMap((fork) => pluginStepsIn(fork.loop)),
];

/** A provider that no worker has ready by itself, such as a command, may be made so by the run's options. */
function offerOf(fleet: readonly Joined[], { offer }: Joined, id: string, settings: Needs["settings"]) {
  const own = offer.providers.find((provider) => provider.id === id);
  const isReadyAnywhere = fleet.some((other) => other.offer.providers.some((one) => one.id === id && one.ready));
  return own?.ready || (!isReadyAnywhere && Object.keys(settings.providers[id] ?? {}).length > 0) ? own : undefined;
}

/** What the worker lacks for the run, in words. Empty if it fits. */
export function shortfallOf(fleet: readonly Joined[], worker: Joined, { agents, settings, steps, sandbox }: Needs) {
  const { offer } = worker;
  const lacking = [
    ...agents.flatMap(({ provider, billing }) => {
      const offered = offerOf(fleet, worker, provider, settings);
      if (!offered) return `the provider ${provider}`;
      return billing === "unknown" || billing === offered.billing ? [] : `${provider} with ${billing} billing`;
    }),
    ...settings.workerLabels.filter((label) => !offer.labels.includes(label)).map((label) => `the label ${label}`),
    ...steps.filter((step) => !offer.steps.includes(step)).map((step) => `the plugin step ${step}`),
    ...(sandbox && !offer.sandbox ? ["a sandbox"] : []),
  ];
  return [...new Set(lacking)];
}

/** For a launch. A worker that is away or draining counts, because the run can wait for it. */
export function refuseUnworkable(reader: Reader, needs: Needs) {
  const fleet = joinedWorkers(reader);
  const shortfalls = fleet.map((worker) => ({ name: worker.name, lacks: shortfallOf(fleet, worker, needs) }));
  if (shortfalls.some(({ lacks }) => lacks.length === 0)) return undefined;
  const why = shortfalls.slice(0, 5).map(({ name, lacks }) => `${name} lacks ${lacks.join(" and ")}`);
  return refuse(
    "no_worker",
    `No worker can take this run: ${why.join("; ") || "none has joined"}. Start one that can, or have the coordinator ` +
      "run it, with `railyard config set runOn coordinator`.",
  );
}

/** How the workers bill a provider. Where they differ it is unknown, and each call is booked as its own worker says. */
export function billingOnWorkers(reader: Reader, provider: string, settings: Needs["settings"]) {
  const agents = [{ provider, billing: "unknown" as const }];
  const refusal = refuseUnworkable(reader, { agents, settings, steps: [], sandbox: false });
  if (refusal) return refusal;
  const fleet = joinedWorkers(reader);
  const [first, ...others] = fleet.flatMap((worker) => offerOf(fleet, worker, provider, settings)?.billing ?? []);
  const billing: Billing = first && others.every((other) => other === first) ? first : "unknown";
  return { billing };
}

/** How many runs can be at work at once, if they go to the workers. */
export const slotsOfWorkers = (reader: Reader) =>
  joinedWorkers(reader).reduce((sum, { draining, offer }) => sum + (draining ? 0 : offer.slots), 0);
