import { accessTo } from "../connections/access.ts";
import type { Connection } from "../connections/connection.ts";
import { isRefusal, refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { tracked } from "./session.ts";
import type { Reachable } from "./inbound.ts";

/** Each connection to a tracker, with its plugin's part. */
export const trackerConnections = ({ store, connectors }: Ports) =>
  store.read.connections.all().flatMap((connection) => {
    const tracker = connectors.trackers().find(({ id }) => id === connection.kind);
    return tracker ? { tracker, connection } : [];
  });

export const trackerOf = (ports: Ports, projectId: string) =>
  trackerConnections(ports).find(({ connection }) => connection.projectId === projectId);

export function open(ports: Ports, { tracker, connection }: { tracker: Reachable["tracker"]; connection: Connection }) {
  const access = accessTo(ports, connection);
  return isRefusal(access) ? access : ({ ...tracked(tracker, connection, access.config), access } satisfies Reachable);
}

export function findTracker(ports: Ports, projectId: string) {
  const found = trackerOf(ports, projectId);
  return found
    ? open(ports, found)
    : refuse("no_tracker", "This project has no tracker. `railyard connection kinds` shows those that can be added.");
}
