import type { RailyardEvent } from "../events/event.ts";
import type { Connection, connectionRoles } from "./connection.ts";
import type { ConnectionContext, Connector, OutgoingMessage, Wanted } from "./connector.ts";

export interface Posting extends Wanted {
  /** Added to the event's own. */
  data?: RailyardEvent["data"];
}

/** A connector as the courier drives it, whatever its role. */
export interface Kind {
  role: (typeof connectionRoles)[number];
  connector: Connector;
  /** A project has at most one of this role, and there is none for all projects. */
  isOnePerProject: boolean;
  wants(event: RailyardEvent, connection: Connection, config: unknown): Posting[];
  /** Whether a message can be given up without leaving the two sides out of step. */
  mayDrop(event: RailyardEvent): boolean;
  send(message: OutgoingMessage, connection: Connection, context: ConnectionContext<unknown>): Promise<string>;
}
