import { expect, onTestFinished } from "vitest";
import { makeBackground } from "../../packages/core/src/index.ts";
import { forgePluginOver, hubFor } from "./hub.ts";
import { scratch } from "./scratch.ts";
import { drive, openRailyard } from "./yard.ts";

/** Time that moves only when the test says so. */
function manualClock() {
  let now = Date.parse("2030-01-01T00:00:00Z");
  const timers = new Set();
  return {
    now: () => new Date(now).toISOString(),
    after(milliseconds, callback) {
      const timer = { at: now + milliseconds, callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    advance(seconds) {
      now += seconds * 1000;
      for (const timer of [...timers].filter(({ at }) => at <= now)) if (timers.delete(timer)) timer.callback();
    },
  };
}

/** A project whose deliveries can be decided, with a forge if asked, and a Railyard that can be restarted. */
export async function desk({ files, forge: hubOptions, settings = {}, adapters = {}, plugins = [], tools, env } = {}) {
  const box = scratch({ tools, env });
  const repo = box.repository(files);
  const hub = hubOptions ? hubFor(box, repo, hubOptions === true ? {} : hubOptions) : undefined;
  const otherHubs = new Map();
  const forge = forgePluginOver(({ path }) => otherHubs.get(path) ?? hub);
  const clock = manualClock();
  const errors = [];
  // Work that nobody waits for fails only into the log.
  onTestFinished(() => expect(errors).toEqual([]));
  const logger = { error: (message, cause) => errors.push([message, cause]) };

  let background;

  const it = {
    box,
    repo,
    hub,
    forge,
    async open() {
      background = makeBackground(logger);
      it.railyard = await openRailyard(box, {
        plugins: [forge.plugin, ...plugins],
        adapters: { clock, logger, background, ...adapters },
      });
      Object.assign(it, await drive(it.railyard, repo));
    },
    async restart() {
      await it.railyard.close();
      await it.open();
    },
    /** A further repository of the project, with a place of its own on the forge if there is one. */
    async addRepository(name, content) {
      const added = box.repository(content, { name });
      if (hub) otherHubs.set(`acme/${name}`, hubFor(box, added, { home: `acme/${name}` }));
      await it.railyard.addRepository({ projectId: it.projectId, path: added.path });
      return { ...added, hub: otherHubs.get(`acme/${name}`) };
    },
    at: ({ deliveryId }) => ({ projectId: it.projectId, deliveryId }),
    get: (delivery) => it.railyard.getDelivery(it.at(delivery)),
    packet: (delivery) => it.railyard.getPacket(it.at(delivery)),
    specStatus: async (specId = 1) => (await it.railyard.getSpec({ projectId: it.projectId, specId })).status,
    branches: () => repo.git("branch", "--format=%(refname:short)").split("\n"),

    /** Takes the actions in turn, each expecting what the delivery then is. */
    async decide(delivery, ...actions) {
      let latest;
      for (const action of actions) {
        const { deliveryId: prDeliveryId, decision: expectedDecision } = await it.get(delivery);
        latest = await it.railyard.decideDelivery({ projectId: it.projectId, prDeliveryId, action, expectedDecision });
      }
      return latest;
    },

    /** The latest generation, once nothing is under way for it. */
    async latest(delivery) {
      let seen;
      for await (seen of it.railyard.watchDelivery(it.at(delivery)));
      return seen.supersededById ? it.latest({ deliveryId: seen.supersededById }) : seen;
    },

    async revise(delivery, { agent, ...request }) {
      const providerOptions = agent ? { command: agent } : undefined;
      return it.latest(await it.railyard.reviseDelivery({ ...it.at(delivery), providerOptions, ...request }));
    },

    async update(delivery, agent) {
      return it.latest(await it.railyard.updateDelivery({ ...it.at(delivery), providerOptions: { command: agent } }));
    },

    /** Lets time pass, and waits for whatever that sets off. */
    async pass(seconds) {
      clock.advance(seconds);
      for (let calm = false; !calm;) {
        await background.settled();
        const { deliveries } = await it.railyard.listDeliveries({ projectId: it.projectId, undecided: true });
        for (const delivery of deliveries) await it.latest(delivery);
        calm = !background.isBusy();
      }
    },
    tick: (seconds) => clock.advance(seconds),
    now: clock.now,
  };
  await it.open();
  await it.configure(settings);
  return it;
}
