import { jsonSchemaOf, type Logger, messageOf, type PluginView } from "@railyard/core";
import { traced, tracedProvider } from "./blame.ts";
import type { Contributions, Plugin, PluginStep } from "./plugin.ts";
import { check, checkContributions, checkPlugin } from "./shapes.ts";

/** A plugin, alone or with its configuration. */
export type PluginEntry = Plugin | { plugin: Plugin; config: unknown };

const ACTIVATION_SECONDS = 20;

interface Slot extends Pick<PluginView, "id" | "source" | "problem" | "configSchema">, Required<Contributions> {}

function refuseRepeats(kind: string, all: { id: string }[]) {
  const repeated = all.find(({ id }, index) => all.findIndex((other) => other.id === id) !== index);
  if (repeated) throw new Error(`the ${kind} "${repeated.id}" is already registered`);
}

function inTime<Value>(work: Promise<Value>) {
  return new Promise<Value>((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error(`it was not ready after ${ACTIVATION_SECONDS} seconds`)),
      ACTIVATION_SECONDS * 1000,
    );
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const connectorsOf = ({ observers, trackers }: Slot) => [...observers, ...trackers];
/** No two plugins may contribute the same id among these. */
const UNIQUE: Record<string, (slot: Slot) => { id: string }[]> = {
  format: ({ importers }) => importers,
  provider: ({ providers }) => providers,
  forge: ({ forges }) => forges,
  connection: connectorsOf,
  scheduler: ({ schedulers }) => schedulers,
};

const idsOf = (all: readonly { id: string }[]) => all.map(({ id }) => id);

/** Holds what plugins have contributed. Each is activated whole or not at all. */
export function pluginHost(logger: Logger) {
  let slots: Slot[] = [];
  const faults = new Map<string | null, string>();

  async function setUp(load: () => PluginEntry | Promise<PluginEntry>) {
    const entry = await load();
    const { plugin, config = {} } = "plugin" in entry ? entry : { plugin: entry };
    checkPlugin(plugin);
    const contributions = await plugin.setup({ config: plugin.config ? check(plugin.config, config) : config, logger });
    checkContributions(contributions);
    return {
      id: plugin.id,
      configSchema: jsonSchemaOf(plugin.config),
      importers: contributions.importers ?? [],
      providers: contributions.providers ?? [],
      forges: contributions.forges ?? [],
      observers: contributions.observers ?? [],
      trackers: contributions.trackers ?? [],
      schedulers: contributions.schedulers ?? [],
      steps: (contributions.steps ?? []).map((step): PluginStep => ({
        ...step,
        id: `${plugin.id}.${step.id}`,
        run: (context) => step.run(context),
      })),
    };
  }

  /** Rejects with what is wrong. Otherwise gives the id, and what puts it in place of the installed one that it `replaces`. */
  async function prepare(load: () => PluginEntry | Promise<PluginEntry>, source: string | null, replaces?: string) {
    const blame = (error: unknown) => {
      logger.error(`The plugin from ${source} threw in the background`, error);
      faults.set(source, `It threw in the background: ${messageOf(error)}. Correct or remove it.`);
    };
    faults.delete(source);
    // Tracing slows every promise down, so only installed plugins get it.
    const made = await inTime(source === null ? setUp(load) : traced(blame, () => setUp(load)));
    const providers = source === null ? made.providers : made.providers.map((one) => tracedProvider(blame, one));
    const steps = made.steps.map((step): PluginStep =>
      source === null ? step : { ...step, run: (context) => traced(blame, () => step.run(context)) },
    );
    refuseRepeats("step", steps);
    const slot: Slot = { ...made, providers, steps, source, problem: null };
    const others = slots.filter((other) => other.id !== replaces || other.source === null);
    if (others.some(({ id, problem }) => id === slot.id && (problem === null || source !== null)))
      throw new Error(`another plugin has the id "${slot.id}"`);
    const all = [...others, slot];
    for (const [kind, contributed] of Object.entries(UNIQUE)) refuseRepeats(kind, all.flatMap(contributed));
    return { id: slot.id, activate: () => void (slots = all) };
  }

  return {
    providers: { list: () => slots.flatMap(({ providers }) => providers) },
    forges: { list: () => slots.flatMap(({ forges }) => forges) },
    observers: () => slots.flatMap(({ observers }) => observers),
    trackers: () => slots.flatMap(({ trackers }) => trackers),
    schedulers: () => slots.flatMap(({ schedulers }) => schedulers),
    // The latest first, so that a plugin for one tool's CSV is asked before the one for any CSV.
    importers: { list: () => slots.toReversed().flatMap(({ importers }) => importers) },
    steps: { list: () => slots.flatMap(({ steps }) => steps) },
    list: (): PluginView[] =>
      slots.map((slot) => ({
        id: slot.id,
        source: slot.source,
        configSchema: slot.configSchema,
        problem: slot.problem ?? faults.get(slot.source) ?? null,
        providers: idsOf(slot.providers),
        forges: idsOf(slot.forges),
        importers: idsOf(slot.importers),
        steps: idsOf(slot.steps),
        connections: idsOf(connectorsOf(slot)),
        schedulers: idsOf(slot.schedulers),
      })),
    prepare,
    deactivate: (id: string) => void (slots = slots.filter((slot) => slot.id !== id || slot.source === null)),

    /** For the start: a broken one is reported, and the rest go on. */
    async activateOrReport(id: string, load: () => PluginEntry | Promise<PluginEntry>, source: string | null = null) {
      try {
        (await prepare(load, source)).activate();
      } catch (error) {
        const problem = `The plugin "${id}" was not activated: ${messageOf(error)}. Correct or remove it.`;
        slots.push({
          id,
          source,
          problem,
          configSchema: null,
          providers: [],
          forges: [],
          importers: [],
          steps: [],
          observers: [],
          trackers: [],
          schedulers: [],
        });
        logger.error(problem);
      }
    },
  };
}

export type PluginHost = ReturnType<typeof pluginHost>;
