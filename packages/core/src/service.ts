import { makeDesk } from "./delivery/desk.ts";
import { makeWatcher } from "./delivery/watcher.ts";
import { makeHandlers } from "./operations/handlers.ts";
import type { Ports } from "./ports.ts";
import { makeEngine } from "./runs/engine.ts";

/** The core, assembled: the use cases, and the three things that work without being called. */
export function makeService(ports: Ports) {
  const engine = makeEngine(ports);
  const desk = makeDesk(ports);
  const watcher = makeWatcher(ports);
  return {
    handlers: makeHandlers(ports, desk),
    /** Takes up whatever an earlier process left unfinished. */
    async start() {
      await engine.start();
      await desk.start();
      watcher.start();
    },
    async stop() {
      const stopping = Promise.all([ports.background.stop(), engine.stop()]);
      watcher.stop();
      await stopping;
    },
  };
}
