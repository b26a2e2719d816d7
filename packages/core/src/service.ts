import { makeDoor } from "./access/door.ts";
import { makeKeyring } from "./access/keyring.ts";
import { makeLinks } from "./access/links.ts";
import { interruptBlueprints } from "./builder/architect.ts";
import { makePilot } from "./autopilot/pilot.ts";
import { isAnyRunning } from "./autopilot/view.ts";
import { makeCourier } from "./connections/courier.ts";
import { makeDesk } from "./delivery/desk.ts";
import { makeWatcher } from "./delivery/watcher.ts";
import { interruptErrands } from "./errands/ledger.ts";
import { clearSites } from "./errands/site.ts";
import { makeConductor } from "./missions/conductor.ts";
import { makeProcessKeeper } from "./missions/processes.ts";
import { makeHandlers } from "./operations/handlers.ts";
import type { Ports } from "./ports.ts";
import { makeWorkshop } from "./recovery/workshop.ts";
import { makeEngine } from "./runs/engine.ts";
import { makeWakefulness } from "./system/wakefulness.ts";
import { makePoller } from "./trackers/poller.ts";
import { attemptUseCases } from "./workers/attempt-use-cases.ts";
import { freightUseCases } from "./workers/freight-use-cases.ts";
import { presenceUseCases } from "./workers/presence-use-cases.ts";
import { interruptWritings } from "./writing/writer.ts";

/** The core, assembled: the use cases, and the things that work without being called. */
export function makeService(ports: Ports) {
  const workshop = makeWorkshop(ports);
  const engine = makeEngine(ports, workshop);
  const desk = makeDesk(ports);
  const watcher = makeWatcher(ports);
  const pilot = makePilot(ports, desk);
  const courier = makeCourier(ports);
  const poller = makePoller(ports);
  const wakefulness = makeWakefulness(ports, () => isAnyRunning(ports));
  const keyring = makeKeyring(ports);
  const links = makeLinks(ports.clock);
  const door = makeDoor(ports.store, keyring, links);
  const conductor = makeConductor(ports);
  const keeper = makeProcessKeeper(ports);
  return {
    door,
    handlers: {
      ...makeHandlers(ports, desk, workshop, keyring, links, conductor, keeper),
      ...presenceUseCases(ports),
      ...attemptUseCases(ports, engine.books),
      ...freightUseCases(ports),
    },
    /** Takes up whatever an earlier process left unfinished. */
    async start() {
      await ports.processes.outliveHelpers();
      await ports.ptys.endLeftovers();
      await clearSites(ports);
      interruptErrands(ports);
      interruptWritings(ports);
      interruptBlueprints(ports);
      ports.fleet.start();
      await workshop.start();
      await engine.start();
      await desk.start();
      await keeper.start();
      await conductor.start();
      watcher.start();
      pilot.start();
      courier.start();
      poller.start();
      wakefulness.start();
    },
    async stop() {
      const stopping = Promise.all([ports.background.stop(), engine.stop(), ports.terminals.stop()]);
      ports.fleet.stop();
      watcher.stop();
      pilot.stop();
      courier.stop();
      poller.stop();
      conductor.stop();
      door.close();
      await stopping.finally(() => wakefulness.stop());
    },
  };
}
