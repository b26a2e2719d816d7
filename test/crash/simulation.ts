import { mkdirSync } from "node:fs";
import { onTestFinished } from "vitest";
import { standardAdapters } from "../../apps/server/src/adapters.ts";
import { methodsOver, owner } from "../../packages/core/src/index.ts";
import { startKernel } from "../../packages/kernel/src/index.ts";
import { claudeStub, killAllIn, STUB_TOOLS } from "../support/claude-stub.ts";
import { forgePluginOver, hubFor } from "../support/hub.ts";
import { scratch } from "../support/scratch.ts";
import { journey, judge } from "./journey.ts";
import { ROUTES } from "./routes.ts";

/** What becomes of the programs that are running when the engine stops. */
export const FATES = ["works on", "finishes", "dies"];

const never = () => new Promise(() => {});
const DEAD = new Error("This engine has stopped");

/**
 * One life of the engine, over the real adapters. There is a point before and after each commit, program and forge call.
 * At the point that `stopAt` numbers or matches, it stops for good: from then on its ports do nothing, and never answer.
 */
async function life({ box, stub, forge, errors }, stopAt, tamper) {
  const points = [];
  const running = new Set();
  let closeStore;
  let stop;
  const stopped = new Promise((resolve) => (stop = resolve));
  const isDead = () => (stopAt instanceof RegExp ? stopAt.test(points.at(-1) ?? "") : points.length > stopAt);
  function survives(point) {
    if (!isDead() && points.push(point) && isDead()) stop();
    return !isDead();
  }

  const effect =
    (name, act) =>
    async (...args) => {
      const label = typeof name === "function" ? name(...args) : name;
      if (!survives(`before ${label}`)) return never();
      const acting = act(...args);
      const settled = acting.catch(() => {});
      running.add(settled);
      await settled;
      running.delete(settled);
      return survives(`after ${label}`) ? acting : never();
    };

  /** For ports that touch files between their programs. */
  const mortal = (port) =>
    new Proxy(port, {
      get: (target, name) =>
        typeof target[name] !== "function"
          ? target[name]
          : (...args) => {
              if (name === "open") return mortal(target.open(...args));
              return isDead() ? never() : target[name](...args);
            },
    });

  const wrappers = {
    store(store) {
      closeStore = () => store.close();
      return {
        ...store,
        close: () => {},
        onEvents: (listener) => store.onEvents((events) => isDead() || listener(events)),
        write(change) {
          if (!survives("before a commit")) throw DEAD;
          return store.write((tx) => {
            const value = change(tx);
            survives("after a commit");
            return value;
          });
        },
      };
    },
    processes: (processes) => ({
      ...processes,
      capture: effect(({ command, args }) => [command, ...args].join(" "), processes.capture),
      endStrays: effect("ending strays", processes.endStrays),
      record: effect(
        ({ folder }) => folder.split("/").slice(-3).join("/"),
        (request) => {
          // An agent stays at work until the engine has heard from it.
          if (request.attachable) stub.hold();
          const onLine = (line) => {
            if (!isDead()) request.onLine(line);
            if (survives("within a program")) stub.release();
          };
          return processes.record({ ...request, onLine });
        },
      ),
      attach: effect("attaching", (request) => {
        const onLine = (...line) => {
          if (isDead()) return;
          request.onLine(...line);
          stub.release();
        };
        return processes.attach({ ...request, onLine });
      }),
    }),
    transcripts: (transcripts) => ({ ...transcripts, append: (...args) => isDead() || transcripts.append(...args) }),
    clock: (clock) => ({ ...clock, after: (wait, callback) => clock.after(wait, () => isDead() || callback()) }),
    workspaces: mortal,
    repositories: mortal,
  };

  const [{ open, ...definition }] = forge.plugin.setup().forges;
  const openMortal = (...args) =>
    Object.fromEntries(
      Object.entries({ ...open(...args), ...tamper.forge }).map(([name, call]) => [
        name,
        effect(`forge ${name}`, call),
      ]),
    );
  const adapters = await standardAdapters({
    home: box.env.RAILYARD_HOME,
    env: box.env,
    logger: { error: (...error) => isDead() || errors.push(error) },
    plugins: [{ ...forge.plugin, setup: () => ({ forges: [{ ...definition, open: openMortal }] }) }],
    onDemand: false,
  });
  for (const [name, wrap] of Object.entries(wrappers)) {
    const make = adapters[name];
    adapters[name] = (ports) => {
      const real = make(ports);
      return wrap(tamper[name] ? { ...real, ...tamper[name] } : real);
    };
  }

  async function live(use) {
    const kernel = await startKernel(adapters);
    const value = await use(
      methodsOver((name, _operation, input, options) => kernel.invoke(name, input, owner, options)),
    );
    await kernel.close();
    return value;
  }

  return {
    points,
    /** Undefined if the engine stopped first. */
    run: (use) => Promise.race([stopped, live(use).catch((error) => (isDead() ? undefined : Promise.reject(error)))]),
    programsEnded: () => Promise.all(running),
    bury: () => closeStore?.(),
  };
}

/**
 * Takes a spec to its merge, stopping the engine as the schedule says, and judges the outcome. `stops` count the points
 * of each life. `tamper` replaces methods of ports, to take a guard out. Gives the points of every life.
 */
export async function simulate({ stops, fate, route = ROUTES.implement }, tamper = {}) {
  const box = scratch({ tools: STUB_TOOLS });
  mkdirSync(box.env.RAILYARD_HOME);
  const repo = box.repository();
  const hub = hubFor(box, repo);
  const world = {
    box,
    repo,
    hub,
    route,
    stub: claudeStub(box, route.work),
    ...route.prepare?.(box),
    forge: forgePluginOver(({ path }) => (path === "acme/app" ? hub : world.otherHub)),
    errors: [],
  };
  const lives = [];
  onTestFinished(async () => {
    killAllIn(box.root);
    for (const engine of lives) await engine.programsEnded();
    for (const engine of lives) engine.bury();
  });

  let outcome;
  while (!outcome) {
    const engine = await life(world, stops[lives.length] ?? Infinity, tamper);
    lives.push(engine);
    outcome = await engine.run((api) => (route.journey ?? journey)(api, world)).catch((error) => explained(error));
    if (outcome || fate === "works on") continue;
    if (fate === "dies") killAllIn(box.file("data/worktrees"));
    world.stub.release();
    for (const earlier of lives) await earlier.programsEnded();
  }

  function explained(error) {
    const at = lives.slice(0, -1).map(({ points }) => points.at(-1).replace(/ -(c |C |-git-dir=|-work-tree=)\S+/g, ""));
    error.message += `\nThe engine was stopped ${at.join("; then ") || "nowhere"}.`;
    throw error;
  }
  try {
    (route.judge ?? judge)(world, outcome);
    if (world.errors.length > 0) throw new Error(`The server logged: ${world.errors.flat().join(" ")}`);
  } catch (error) {
    explained(error);
  }
  return lives.map(({ points }) => points);
}
