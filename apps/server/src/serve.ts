import { once } from "node:events";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, refuse } from "@railyard/core";
import { blamePlugin } from "@railyard/kernel";
import { filesOf } from "./home.ts";
import { allowedHost, isLoopbackAddress, ownHosts, reachedAt } from "./hosts.ts";
import { assemble, type Railyard, type RailyardOptions } from "./railyard.ts";

export interface ServeOptions extends Omit<RailyardOptions, "isOwnHost"> {
  /** 0 picks a free one. */
  port: number;
  host?: string;
  /** More names by which the server is reached, such as a proxy's. */
  allowHosts?: string[];
  /** Close after this long without a request or a run under way. */
  idleExitMs?: number;
  /** @internal Runs that are about to be cancelled, and so are not taken up at once. */
  doomedRuns?: string[];
}

function whenIdle(server: Server, railyard: Railyard, idleMs: number, leave: () => void) {
  let open = 0;
  let lastBusy = performance.now();
  server.on("request", (_request, response) => {
    open++;
    response.once("close", () => {
      open--;
      lastBusy = performance.now();
    });
  });
  const look = async () => {
    const { idle } = await railyard.getServer();
    if (open > 0 || !idle) lastBusy = performance.now();
    else if (performance.now() - lastBusy >= idleMs) leave();
  };
  const timer = setInterval(() => void look().catch(() => {}), idleMs / 4);
  server.once("close", () => clearInterval(timer));
}

/** Railyard on a port, announced in `server.json`. */
export async function serve({ port, host = "127.0.0.1", allowHosts = [], idleExitMs, ...options }: ServeOptions) {
  const allowed = allowHosts.map(allowedHost);
  let names = new Set<string>();
  const listener = getRequestListener(async (request) => (await assembled).fetch(request), {
    overrideGlobalObjects: false,
  });
  const server = createServer((request, response) => void listener(request, response));
  const address = () => server.address() as AddressInfo;
  async function listen() {
    await once(server.listen(port, host), "listening").catch((error: unknown) => {
      const message = `Railyard cannot listen on ${host}:${port} (${messageOf(error)}). Choose another with --port.`;
      throw refuse("port_unavailable", message);
    });
    names = ownHosts(host, address().port, allowed);
  }
  const assembled = assemble(
    { ...options, isOwnHost: (name) => names.has(name) },
    { onDemand: idleExitMs !== undefined, doomedRuns: options.doomedRuns, prepare: listen },
  );
  const railyard = await assembled.catch((error: unknown) => {
    server.close().closeAllConnections();
    throw error;
  });

  const url = `http://${reachedAt(host)}:${address().port}`;
  /** Other machines can reach it, in plain HTTP. */
  const exposed = !isLoopbackAddress(address().address);
  const file = filesOf(railyard.home).server;
  writeFileSync(`${file}.new`, JSON.stringify({ pid: process.pid, url }));
  renameSync(`${file}.new`, file);

  const closed = once(server, "close").then(() => {});
  let closing: Promise<void> | undefined;
  async function shutDown() {
    rmSync(file, { force: true });
    await railyard.close().finally(() => {
      server.close();
      server.closeAllConnections();
    });
  }
  const close = () => (closing ??= shutDown().then(() => closed));
  if (idleExitMs !== undefined) whenIdle(server, railyard, idleExitMs, () => void close());
  return { url, exposed, railyard, close, closed };
}

/** For a process that is Railyard's own. Any other uncaught error still ends it. */
export function survivePluginFaults() {
  process.on("uncaughtException", (error) => {
    if (blamePlugin(error)) return;
    console.error(error);
    console.error(`The server has crashed: ${messageOf(error)}`);
    process.exit(1);
  });
}

export { work } from "./worker.ts";
