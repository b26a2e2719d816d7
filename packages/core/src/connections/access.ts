import * as Effect from "effect/Effect";
import { describeIssues, isRefusal, messageOf, refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { clip } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import type { Connection } from "./connection.ts";
import type { ConnectionContext, ServiceError } from "./connector.ts";
import type { Kind } from "./kind.ts";
import { findKind } from "./kinds.ts";

const CALL_SECONDS = 120;
const MAX_MESSAGE_CHARACTERS = 500;

/** What it takes to call a connection's service. */
export interface Access {
  kind: Kind;
  config: unknown;
  secrets: string[];
}

/** A service may repeat only a part of a secret: the path of an address, or the value of one header. Longest first. */
export function withParts(secret: string) {
  const rest = secret.trim().replace(/^https?:\/\/(?:([^/?#]*)@)?[^/?#]*/i, "$1");
  const words = rest.split(/%20|[\s/?#&=,:]/).filter((word) => word.length >= (/\d/.test(word) ? 8 : 16));
  const path = /^\/[^?#]{7,}/.exec(rest) ?? [];
  return [secret, ...path, ...words.toSorted((a, b) => b.length - a.length)];
}

export function accessWith(kind: Kind, fields: Record<string, unknown>) {
  const { name, config, secrets: names } = kind.connector;
  const parsed = config.safeParse(fields, {
    error: ({ input }) => (input === undefined ? "must be given" : undefined),
  });
  if (!parsed.success)
    return refuse("invalid_connection", `${name} does not take that. ${describeIssues(parsed.error)}.`);
  const secrets = names.map((one) => fields[one]).filter((value) => typeof value === "string");
  return { kind, config: parsed.data, secrets: secrets.flatMap(withParts) };
}

/** Those that this data folder's key opens. */
export const openSecrets = ({ safe }: Pick<Ports, "safe">, { secrets }: Pick<Connection, "secrets">) =>
  Object.fromEntries(
    Object.entries(secrets).flatMap(([name, sealed]) => {
      const text = safe.open(sealed);
      return text === null ? [] : [[name, text] as const];
    }),
  );

/** A secret that cannot be opened is not left out: a webhook would go on unsigned. */
export function refuseLost({ secrets }: Connection, fields: Record<string, unknown>) {
  const lost = Object.keys(secrets).filter((name) => fields[name] === undefined);
  return lost.length === 0
    ? undefined
    : refuse(
        "invalid_connection",
        `This data folder no longer has the key to its ${lost.join(" and ")}. Give ${lost.length > 1 ? "them" : "it"} again.`,
      );
}

export function accessTo(ports: Ports, connection: Connection) {
  const kind = findKind(ports, connection.kind);
  if (isRefusal(kind)) return kind;
  const opened = openSecrets(ports, connection);
  return refuseLost(connection, opened) ?? accessWith(kind, { ...connection.config, ...opened });
}

export type Outcome<Value> =
  | { ok: true; value: Value }
  | ({ ok: false; message: string } & Pick<ServiceError, "kind" | "retryAfterSeconds">);

/** A service may repeat what it was sent, and a library may quote an address. */
export const withoutSecrets = ({ secrets }: Access, text: string) =>
  clip(
    oneLine(secrets.reduce((rest, secret) => (secret ? rest.replaceAll(secret, "•••") : rest), text)),
    MAX_MESSAGE_CHARACTERS,
  );

/** Never fails. A connector that ignores its signal is left behind. */
export const reach = <Value>(
  { clock, connectors }: Pick<Ports, "clock" | "connectors">,
  access: Access,
  call: (context: ConnectionContext<unknown>) => Promise<Value>,
) =>
  promised(async (stopped): Promise<Outcome<Value>> => {
    const controller = new AbortController();
    const { signal } = controller;
    const givenUp = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    stopped.addEventListener("abort", () => controller.abort());
    const cancel = clock.after(CALL_SECONDS * 1000, () =>
      controller.abort(new Error(`It did not answer in ${CALL_SECONDS} seconds.`)),
    );
    try {
      const work = (async () => call({ config: access.config, signal, railyard: connectors.railyard }))();
      return { ok: true, value: await Promise.race([work, givenUp]) };
    } catch (error) {
      const { kind, retryAfterSeconds } = (error ?? {}) as ServiceError;
      return { ok: false, message: withoutSecrets(access, messageOf(error)), kind, retryAfterSeconds };
    } finally {
      cancel();
    }
  });

/** For a person who waits for the answer. What will not pass by itself is a fault in the settings. */
export const reachOrRefuse = <Value>(...call: Parameters<typeof reach<Value>>) =>
  Effect.flatMap(reach(...call), (outcome) =>
    outcome.ok
      ? Effect.succeed(outcome.value)
      : Effect.fail(refuse(outcome.kind ? "invalid_connection" : "connection_failed", outcome.message)),
  );
