import * as Effect from "effect/Effect";
import { announce } from "../connections/record.ts";
import { refuse } from "../errors.ts";
import { changes } from "../events/changes.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { findSpec } from "../specs/backlog.ts";
import { linkOf } from "./session.ts";
import { digest } from "../text/digest.ts";
import { pull, type Reachable } from "./inbound.ts";
import { findTracker, trackerOf } from "./lookup.ts";
import type { trackerOperations } from "./operations.ts";
import { queue } from "./outbound.ts";
import { viewSpecIssue, viewTracker } from "./view.ts";

const PATIENCE_MS = 20_000;

function refuseResting({ connection: { id, paused, problem, notBefore }, tracker }: Reachable, now: string) {
  if (paused)
    return refuse(
      "connection_failed",
      `${tracker.name} is paused. ${problem ?? `\`railyard connection resume ${id}\` goes on.`}`,
    );
  return notBefore && notBefore > now
    ? refuse(
        "connection_failed",
        `${tracker.name} is limiting requests until ${notBefore}. Syncing goes on by itself then.`,
      )
    : undefined;
}

export function trackerUseCases(ports: Ports): Handlers<typeof trackerOperations> {
  const { store, clock } = ports;

  /** Until the outbox has tried what it can. It goes on without the caller, too. */
  const tried = (connectionId: string) =>
    promised(async (left) => {
      const patience = new AbortController();
      const cancel = clock.after(PATIENCE_MS, () => patience.abort());
      left.addEventListener("abort", () => patience.abort());
      for await (const _ of changes((notify) => store.onEvents(notify), patience.signal)) {
        const { paused = true, notBefore } = store.read.connections.get(connectionId) ?? {};
        const [next] = store.read.outbox.heads(connectionId, 1);
        if (paused || !next || [next.dueAt, notBefore ?? ""].some((time) => time > clock.now())) break;
      }
      cancel();
    });

  const connected = (projectId: string) =>
    rule(() => findProject(store.read, projectId)).pipe(Effect.andThen(rule(() => findTracker(ports, projectId))));

  return {
    getTracker: Effect.fnUntraced(function* ({ projectId }) {
      yield* rule(() => findProject(store.read, projectId));
      const found = trackerOf(ports, projectId);
      return { tracker: found ? viewTracker(ports, found) : null };
    }),

    syncTracker: Effect.fnUntraced(function* ({ projectId }) {
      const from = yield* connected(projectId);
      yield* rule(() => refuseResting(from, clock.now()));
      const seen = () =>
        new Map(
          store.read.links
            .of(projectId, from.place)
            .map(({ specId, theirs, isGone }) => [specId, digest([theirs, isGone])]),
        );
      const before = seen();
      const { problem, ...counts } = yield* pull(ports, from, true);
      if (problem !== null) return yield* Effect.fail(refuse("connection_failed", problem));
      yield* transact(store, (tx) => {
        tx.outbox.hasten(from.connection.id, clock.now());
        announce(tx, from.connection, clock.now());
      });
      yield* tried(from.connection.id);
      const after = seen();
      const changed = [...before].filter(([specId, was]) => after.get(specId) !== was).length;
      return { ...counts, changed, tracker: viewTracker(ports, yield* connected(projectId)) };
    }),

    getSpecIssue: ({ projectId, specId }) =>
      rule(() => findSpec(store.read, projectId, specId)).pipe(Effect.map((spec) => viewSpecIssue(ports, spec))),

    createSpecIssue: Effect.fnUntraced(function* ({ projectId, specId }) {
      const spec = yield* rule(() => findSpec(store.read, projectId, specId));
      const from = yield* connected(projectId);
      yield* transact(store, (tx) => {
        if (spec.status === "cancelled") return refuse("invalid_spec", `#${specId} is cancelled. Reopen it first.`);
        const link = linkOf(tx, from, specId);
        if (!link?.issue || link.isGone) queue(tx, ports, from, spec, "create");
        return announce(tx, from.connection, clock.now());
      });
      yield* tried(from.connection.id);
      return viewSpecIssue(ports, spec);
    }),
  };
}
