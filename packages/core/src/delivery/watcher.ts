import * as Effect from "effect/Effect";
import type { RailyardError } from "../errors.ts";
import type { PullRequest } from "../forges/forge.ts";
import { continueDelivery } from "../launch/continue.ts";
import type { UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Reader } from "../storage/store.ts";
import { makeAlarm } from "../system/rounds.ts";
import { type DeliveryContext, deliveryContext } from "./context.ts";
import { type Delivery, isTerminal } from "./delivery.ts";
import { failuresOf, readComments } from "./feedback.ts";
import { observe } from "./observe.ts";
import { settingsFor } from "./settings.ts";

const MAX_WAIT_SECONDS = 3600;
/** GitHub asks for at least a minute after a limit. */
const LIMITED_WAIT_SECONDS = 60;
const CLOSED_SLOWDOWN = 10;
const MAX_COMMENTS_PER_RUN = 20;

const isWatched = ({ pullRequest, decision }: Delivery) =>
  pullRequest !== null && decision !== "building" && !isTerminal(decision);

const watched = (reader: Reader) =>
  reader.projects.all().flatMap(({ id }) => reader.deliveries.undecidedWithPullRequest(id).filter(isWatched));

/** Whether the server has been asked to act on a pull request by itself, and so should not leave when idle. */
export const isKeepingWatch = (reader: Reader) =>
  watched(reader).some((delivery) => {
    const { repairCi, repairComments } = settingsFor(reader, delivery);
    return delivery.decision !== "pr_closed" && (repairCi || repairComments);
  });

/** Twice as long after each failed look in a row. */
function secondsUntilNextLook(interval: number, strikes: number, rateLimited: boolean) {
  const floor = rateLimited ? Math.max(interval, LIMITED_WAIT_SECONDS) : interval;
  return Math.min(floor * 2 ** strikes, Math.max(MAX_WAIT_SECONDS, interval));
}

/** Where the project opts in, starts one run for the failures and comments that have not had one. */
const repair = Effect.fnUntraced(function* (context: DeliveryContext, pr: PullRequest) {
  const { id, projectId, pullRequest, head, watch, decision, lease, ...delivery } = context.current();
  const { repairCi, repairComments, maxRepairs } = settingsFor(context.ports.store.read, {
    projectId,
    flags: delivery.flags,
  });
  // The checks must be those of our head, and the forge can lag.
  if (!pullRequest || lease || head?.commit !== pr.headCommit || (decision !== "pr_draft" && decision !== "pr_ready"))
    return;
  const keyOf = ({ name }: { name: string }) => `${pr.headCommit} ${name}`;
  const failed = repairCi
    ? pr.checks.filter((check) => check.state === "failed" && !watch.repaired.includes(keyOf(check)))
    : [];
  const comments = repairComments
    ? watch.openComments
        .filter((comment) => !watch.triedComments.includes(comment.id ?? ""))
        .slice(0, MAX_COMMENTS_PER_RUN)
    : [];
  if (failed.length + comments.length === 0) return;

  const warn = (code: string, message: string): UseCase<unknown> =>
    delivery.warnings.some((warning) => warning.message === message) ? Effect.void : context.warn(code, message);
  if (watch.repairs >= maxRepairs)
    return yield* warn(
      "repair_limit",
      `It has had its ${maxRepairs} automatic repairs. Go on with \`railyard revise\`.`,
    );

  const failures = yield* failuresOf(context, failed);
  yield* continueDelivery(context.ports, {
    projectId,
    deliveryId: id,
    kind: "revision",
    brief: { failures, ...(comments.length > 0 && { followUp: { comments } }) },
    options: {},
    repair: { commit: pr.headCommit, keys: failed.map(keyOf) },
  }).pipe(
    Effect.catch(({ status, code, message }): UseCase<unknown> =>
      // Someone else's move has won, which is no fault.
      status === 409 && code !== "provider_unavailable" ? Effect.void : warn("repair_not_started", message),
    ),
  );
});

/** Looks at open pull requests in turn: for merges, closes, pushes, failed checks and review comments. */
export function makeWatcher(ports: Ports) {
  const { store, clock, background } = ports;
  const alarm = makeAlarm(clock, begin);
  let looking = false;

  const look = Effect.fnUntraced(function* ({ id }: Delivery) {
    const context = yield* deliveryContext(ports, id);
    const error: RailyardError | void = yield* Effect.gen(function* () {
      const pr = yield* observe(context, { unlessChanged: true });
      if (pr?.state !== "open") return;
      yield* readComments(context);
      yield* repair(context, pr);
    }).pipe(Effect.catch(Effect.succeed));

    store.write((tx) => {
      const now = context.current();
      const strikes = error ? now.watch.strikes + 1 : 0;
      const interval = settingsFor(tx, now).watchIntervalSeconds * (now.decision === "pr_closed" ? CLOSED_SLOWDOWN : 1);
      const asked = Math.min(Number(error?.details.retryAfterSeconds ?? 0), MAX_WAIT_SECONDS);
      const seconds = Math.max(asked, secondsUntilNextLook(interval, strikes, error?.details.rateLimited === true));
      const nextAt = new Date(Date.parse(clock.now()) + seconds * 1000).toISOString();
      // Bookkeeping, which nobody needs to hear of.
      tx.deliveries.put({ ...now, watch: { ...now.watch, strikes, nextAt, error: error?.message ?? null } });
    });
  });

  const dueAt = ({ watch, updatedAt, ...delivery }: Delivery) =>
    watch.nextAt === null
      ? Date.parse(updatedAt) + settingsFor(store.read, delivery).watchIntervalSeconds * 1000
      : Date.parse(watch.nextAt);

  const round = Effect.gen(function* () {
    for (const { id } of watched(store.read)) {
      const delivery = store.read.deliveries.get(id);
      if (delivery && isWatched(delivery) && !delivery.lease && dueAt(delivery) <= Date.parse(clock.now()))
        yield* look(delivery);
    }
  });

  function begin() {
    looking = true;
    const again = (exit: { _tag: string }) =>
      Effect.sync(() => {
        looking = false;
        // A look that broke has set no new time, and must not be repeated at once.
        arm(exit._tag === "Success" ? 0 : LIMITED_WAIT_SECONDS * 1000);
      });
    background.leave("Watching pull requests", round.pipe(Effect.onExit(again)));
  }

  function arm(atLeastMs = 0) {
    if (looking || background.isStopped()) return;
    const next = Math.min(
      ...watched(store.read)
        .filter(({ lease }) => !lease)
        .map(dueAt),
    );
    alarm.set(Math.max(next, Date.parse(clock.now()) + atLeastMs));
  }

  return {
    start() {
      store.onEvents((events) => events.some(({ type }) => type === "delivery.updated") && arm());
      arm();
    },
    stop: alarm.clear,
  };
}
