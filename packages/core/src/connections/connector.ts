import type { z } from "zod";
import type { RailyardEvent } from "../events/event.ts";
import type { Api } from "../operations/catalog.ts";

export interface ConnectionContext<Config> {
  /** With its secrets. */
  config: Config;
  /** Aborts when the call has taken too long, or the server stops. */
  signal: AbortSignal;
  /** The operations, with the `read` tier alone. */
  railyard: Api;
}

/** What a connector may say about its failure. One that says nothing is taken to be passing, and is tried again. */
export interface ServiceError extends Error {
  /** `login` pauses the connection until it is given new credentials. `final` sets the message aside at once. */
  kind?: "login" | "final";
  /** Nothing is sent over the connection for so long, and the try does not count. */
  retryAfterSeconds?: number;
}

/** A kind of service that users can connect to. */
export interface Connector<Config = unknown> {
  id: string;
  name: string;
  summary: string;
  /** An object. Its form is drawn from this. */
  config: z.ZodType<Config>;
  /** The fields of text that are stored encrypted, and never shown again. */
  secrets: readonly string[];
  /** Where it leads, in a few words and without a secret. */
  describe(config: Config): string;
  /** Before it is saved. Rejects with the cause and the remedy. */
  validate?(context: ConnectionContext<Config>): Promise<void>;
  /** Reaches the service on a person's request, and says what it found. */
  test(context: ConnectionContext<Config>): Promise<string>;
}

export interface OutgoingMessage {
  /** The same in every try. */
  id: string;
  event: RailyardEvent;
  /** An earlier try may have arrived. */
  isRepeat: boolean;
}

export interface Wanted {
  /** For the log. */
  subject: string;
  /** Messages of one lane are sent in order. By default all share one. */
  lane?: string;
}

/** Tells a service of events. Each that it wants goes into the outbox, and is sent at least once. */
export interface Observer<Config = unknown> extends Connector<Config> {
  /** Called for every event, so it must be quick. */
  wants(event: RailyardEvent, config: Config): Wanted | null;
  /** Says what the service answered, for the log. */
  send(message: OutgoingMessage, context: ConnectionContext<Config>): Promise<string>;
}

export interface Connectors {
  observers(): Observer[];

  railyard: Api;
}

/** Encrypts with a key that is kept outside the database. */
export interface Safe {
  seal(text: string): string;
  /** Null if it was sealed with another key, or has been changed. */
  open(sealed: string): string | null;
}
