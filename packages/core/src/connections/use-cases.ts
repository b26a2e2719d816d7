import * as Effect from "effect/Effect";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { jsonSchemaOf } from "../text/json-schema.ts";
import { accessTo, accessWith, openSecrets, reachOrRefuse, refuseLost, withoutSecrets } from "./access.ts";
import { type Connection, MAX_CONNECTIONS } from "./connection.ts";
import type { Kind } from "./kind.ts";
import { findKind, kindsOf } from "./kinds.ts";
import type { connectionOperations, ConnectionView } from "./operations.ts";
import { announce, findConnection, saveConnection } from "./record.ts";

type Fields = Record<string, unknown>;

function view(reader: Reader, connection: Connection): ConnectionView {
  const { id, secrets, cursor: _cursor, ...shown } = connection;
  return {
    ...shown,
    connectionId: id,
    secrets: Object.keys(secrets),
    pending: reader.outbox.count(id, ["pending"]),
    parked: reader.outbox.count(id, ["parked"]),
  };
}

/** An address is read without the spaces and control characters in it, and with any number of slashes. */
const originOf = (value: unknown) =>
  typeof value === "string" && /^https?:[/\\]*[^/?#]*/i.exec(value.replace(/[\s\p{Cc}]/gu, ""))?.[0];

/** Pointed at another server, a connection would give away the secrets that it never shows. */
function refuseRedirected({ config, secrets }: Connection, changes: Fields) {
  const moved = Object.keys(changes).find(
    (name) =>
      !(name in secrets) &&
      originOf(changes[name]) !== originOf(config[name]) &&
      (originOf(changes[name]) || originOf(config[name])),
  );
  const kept = Object.keys(secrets).find((name) => !(name in changes));
  return moved && kept
    ? refuse("invalid_connection", `With a new ${moved}, give its ${kept} again. Nothing was changed.`)
    : undefined;
}

export function connectionUseCases(ports: Ports): Handlers<typeof connectionOperations> {
  const { store, clock, ids, safe } = ports;

  /** What is stored of some settings, once the connector has accepted them. */
  const admit = Effect.fnUntraced(function* (kind: Kind, given: Fields) {
    const { connector } = kind;
    const entries = Object.entries(given).filter(([, value]) => value !== null);
    const isSecret = ([name]: [string, unknown]) => connector.secrets.includes(name);
    const access = yield* rule(() => accessWith(kind, Object.fromEntries(entries)));
    yield* reachOrRefuse(ports, access, async (context) => connector.validate?.(context));
    return {
      target: withoutSecrets(access, connector.describe(access.config)),
      config: Object.fromEntries(entries.filter((entry) => !isSecret(entry))),
      secrets: Object.fromEntries(entries.filter(isSecret).map(([name, value]) => [name, safe.seal(String(value))])),
    };
  });

  function refuseAnother(reader: Reader, { role, connector, isOnePerProject }: Kind, projectId: string | null) {
    const all = reader.connections.all();
    if (all.length >= MAX_CONNECTIONS)
      return refuse("invalid_connection", `There can be ${MAX_CONNECTIONS} connections. Remove one first.`);
    if (!isOnePerProject) return undefined;
    if (projectId === null) return refuse("invalid_connection", `${connector.name} belongs to one project. Name that.`);
    const rivals = kindsOf(ports).flatMap((kind) => (kind.role === role ? kind.connector.id : []));
    const other = all.find((one) => one.projectId === projectId && rivals.includes(one.kind));
    return (
      other && refuse("invalid_connection", `The project has a ${role} already, ${other.id}. Change or remove that.`)
    );
  }

  const change = (id: string, apply: (connection: Connection, tx: Transaction) => Connection | RailyardError) =>
    transact(store, (tx) => {
      const found = findConnection(tx, id);
      const changed = isRefusal(found) ? found : apply(found, tx);
      return isRefusal(changed) ? changed : view(tx, saveConnection(tx, changed, clock.now()));
    });

  return {
    listConnections: () =>
      rule(() => ({
        connections: store.read.connections.all().map((one) => view(store.read, one)),
        kinds: kindsOf(ports).map(({ role, isOnePerProject, connector: { id, name, summary, config, secrets } }) => ({
          id,
          role,
          name,
          summary,
          needsProject: isOnePerProject,
          configSchema: jsonSchemaOf(config),
          secrets: [...secrets],
        })),
      })),

    addConnection: Effect.fnUntraced(function* ({ kind: kindId, projectId = null, config }) {
      const kind = yield* rule(() => findKind(ports, kindId));
      if (projectId !== null) yield* rule(() => findProject(store.read, projectId));
      yield* rule(() => refuseAnother(store.read, kind, projectId));
      const settings = yield* admit(kind, config);
      return yield* transact(store, (tx) => {
        const now = clock.now();
        const state = { paused: false, problem: null, notBefore: null, cursor: tx.events.lastId(), createdAt: now };
        const connection = { id: ids.next("conn"), kind: kindId, projectId, ...settings, ...state };
        return refuseAnother(tx, kind, projectId) ?? view(tx, saveConnection(tx, connection, now));
      });
    }),

    updateConnection: Effect.fnUntraced(function* ({ connectionId, changes, paused }) {
      const old = yield* rule(() => findConnection(store.read, connectionId));
      const fields = { ...old.config, ...openSecrets(ports, old), ...changes };
      if (changes) yield* rule(() => refuseRedirected(old, changes) ?? refuseLost(old, fields));
      const settings = changes && (yield* admit(yield* rule(() => findKind(ports, old.kind)), fields));
      if (!changes && paused === false) yield* rule(() => accessTo(ports, old));
      // New settings are the remedy for whatever made it pause by itself.
      return yield* change(connectionId, (current) => ({
        ...current,
        ...settings,
        paused: paused ?? (current.paused && current.problem === null),
        problem: null,
      }));
    }),

    removeConnection: ({ connectionId }) =>
      transact(store, (tx) => {
        const found = findConnection(tx, connectionId);
        if (isRefusal(found)) return found;
        tx.connections.remove(connectionId);
        announce(tx, found, clock.now());
        return { removed: connectionId };
      }),

    testConnection: Effect.fnUntraced(function* ({ connectionId }) {
      const connection = yield* rule(() => findConnection(store.read, connectionId));
      const access = yield* rule(() => accessTo(ports, connection));
      const message = yield* reachOrRefuse(ports, access, (context) => access.kind.connector.test(context));
      return { message: withoutSecrets(access, message) };
    }),

    listOutbox: Effect.fnUntraced(function* ({ connectionId, ...query }) {
      yield* rule(() => findConnection(store.read, connectionId));
      const parcels = store.read.outbox.latest(connectionId, query);
      return {
        messages: parcels.map(({ id, subject, state, tries, dueAt, createdAt }) => ({
          id,
          subject,
          state,
          tries,
          dueAt,
          createdAt,
        })),
      };
    }),

    retryOutbox: ({ connectionId }) =>
      change(connectionId, (connection, tx) => {
        tx.outbox.hasten(connectionId, clock.now());
        return { ...connection, notBefore: null };
      }),

    dropOutbox: Effect.fnUntraced(function* ({ connectionId }) {
      const { kind: kindId } = yield* rule(() => findConnection(store.read, connectionId));
      const kind = yield* rule(() => findKind(ports, kindId));
      return yield* change(connectionId, (connection, tx) => {
        const parked = tx.outbox.latest(connectionId, { state: "parked", limit: Number.MAX_SAFE_INTEGER });
        const dropped = parked.filter(({ event }) => kind.mayDrop(event));
        if (dropped.length === 0 && parked.length > 0)
          return refuse(
            "invalid_connection",
            "These messages keep specs and issues in step, so they are not dropped. See why they failed in the log, mend that, and retry.",
          );
        for (const { id } of dropped) tx.outbox.remove(id);
        return connection;
      });
    }),
  };
}
