import * as Effect from "effect/Effect";
import type { Desk } from "../delivery/desk.ts";
import { messageOf, type RailyardError, refuse } from "../errors.ts";
import { transact, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Variables } from "../settings/environment.ts";
import { makeRounds } from "../system/rounds.ts";
import { type Autopilot, entryOf, isOpen, type Setback, withEntry } from "./autopilot.ts";
import { land, update } from "./land.ts";
import { launch } from "./launch.ts";
import type { Task } from "./plan.ts";
import { saveAutopilot, variablesOf } from "./record.ts";
import { bearsOnPlan, planNow } from "./view.ts";

const FIRST_RETRY_SECONDS = 5;
const MAX_RETRY_SECONDS = 3600;
/** For so many tries in a row, a failure of the network or the forge, or a lost race, is taken to be passing. */
const PASSING_TRIES = 3;
const MAY_PASS = [
  "git_failed",
  "gh_failed",
  "stale_decision",
  "operation_in_progress",
  "pr_delivery_generation_conflict",
];

type Pause = { message: string; seconds: number };

/** What is remembered of a task. It holds only while the state that the task was planned from does. */
function setbackAfter(before: Setback | null, mark: string, result: RailyardError | Pause, now: string): Setback {
  const after = (seconds: number) => new Date(Date.parse(now) + seconds * 1000).toISOString();
  const { message } = result;
  const { count: earlier = 0, since = now } = before?.mark === mark ? before : {};
  if ("seconds" in result)
    return { message, mark, since, count: earlier, passing: true, retryAt: after(result.seconds) };
  const count = earlier + 1;
  const passing = MAY_PASS.includes(result.code) && count <= PASSING_TRIES;
  const seconds = passing ? FIRST_RETRY_SECONDS * 3 ** (count - 1) : Math.min(60 * 2 ** count, MAX_RETRY_SECONDS);
  return { message, mark, since, count, passing, retryAt: after(seconds) };
}

/** Flies every open autopilot: plans again after each change, and carries the tasks out. It holds nothing that a restart would lose. */
export function makePilot(ports: Ports, desk: Desk) {
  const { store, clock, background, vault } = ports;
  /** Launches go one at a time, so that each is planned with the one before it counted. */
  const busy = new Set<string>();
  const keyOf = ({ id }: Autopilot, { kind, specId }: Task) => `${id} ${kind === "launch" ? kind : specId}`;
  const open = () => store.read.autopilots.open();
  const { wake, stop } = makeRounds(
    ports,
    "Planning the autopilot",
    () => open().flatMap(steer),
    () => open().length > 0,
  );

  function perform(autopilot: Autopilot, task: Task, env: Variables): UseCase<Pause | undefined> {
    if (task.kind === "land") return land(ports, desk, autopilot, task, env);
    const work: UseCase<unknown> =
      task.kind === "launch" ? launch(ports, autopilot, task, env) : update(ports, autopilot, task.deliveryId, env);
    return Effect.as(work, undefined);
  }

  const carryOut = Effect.fnUntraced(function* (autopilot: Autopilot, task: Task, env: Variables) {
    const result = yield* perform(autopilot, task, env).pipe(
      Effect.catch(Effect.succeed),
      Effect.catchDefect((error) => {
        ports.logger.error(`The autopilot's ${task.kind} of spec ${task.specId} failed`, error);
        return Effect.succeed(refuse("internal_error", messageOf(error)));
      }),
    );
    yield* transact(store, (tx) => {
      const current = tx.autopilots.get(autopilot.id);
      if (current?.state !== "on" || (!result && task.kind === "launch")) return;
      // Even a success is noted, because a task that changed nothing must not be repeated at once.
      const outcome = result ?? refuse("gh_failed", "It was accepted, and is not merged yet.");
      const setback = setbackAfter(entryOf(current, task.specId).setback, task.mark, outcome, clock.now());
      saveAutopilot(tx, withEntry(current, task.specId, { setback }), clock.now());
    });
  });

  /** Gives the time, if there is one, at which it has to be looked at again. */
  function steer(stored: Autopilot): number[] {
    const now = clock.now();
    const { tasks, wakeAt, state, turn, landed } = planNow(store.read, stored, now);
    const autopilot: Autopilot = { ...stored, state, turn, landed };
    if (state !== stored.state) {
      autopilot.note = state === "paused" ? "It pauses after each spec." : null;
      autopilot.endedAt = isOpen(autopilot) ? null : now;
    }
    if (state !== stored.state || turn !== stored.turn || landed.length !== stored.landed.length)
      store.write((tx) => saveAutopilot(tx, autopilot, now));
    if (!isOpen(autopilot)) vault.delete(autopilot.id);
    const { env, missing } = variablesOf(ports, autopilot);
    if (state !== "on" || missing.length > 0) return [];

    for (const task of tasks) {
      const key = keyOf(autopilot, task);
      if (busy.has(key)) continue;
      busy.add(key);
      const free = Effect.sync(() => {
        busy.delete(key);
        wake();
      });
      background.leave(`The autopilot ${autopilot.id}`, carryOut(autopilot, task, env).pipe(Effect.ensuring(free)));
    }
    return wakeAt === null ? [] : [Date.parse(wakeAt)];
  }

  return {
    start() {
      store.onEvents((events) => events.some(bearsOnPlan) && wake());
      wake();
    },
    stop,
  };
}
