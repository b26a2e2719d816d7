import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { trackerKind } from "../trackers/outbound.ts";
import type { Kind } from "./kind.ts";

export const kindsOf = (ports: Ports): Kind[] => [
  ...ports.connectors.trackers().map((tracker) => trackerKind(ports, tracker)),
  ...ports.connectors.observers().map((observer): Kind => ({
    role: "observer",
    connector: observer,
    isOnePerProject: false,
    wants: (event, _connection, config) => [observer.wants(event, config) ?? []].flat(),
    mayDrop: () => true,
    send: (message, _connection, context) => observer.send(message, context),
  })),
];

export function findKind(ports: Ports, id: string) {
  const kinds = kindsOf(ports);
  return (
    kinds.find(({ connector }) => connector.id === id) ??
    refuse(
      "invalid_connection",
      `No plugin gives a connection of the kind "${id}". Add its plugin, or take one of ${kinds.map(({ connector }) => connector.id).join(", ")}.`,
    )
  );
}
