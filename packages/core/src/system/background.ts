import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import type { UseCase } from "../operations/use-case.ts";
import type { Logger } from "./host.ts";

/** Work that belongs to the server and not to a caller: it goes on when the caller leaves, and ends with `stop`. */
export function makeBackground(logger: Logger) {
  const running = new Map<AbortController, Promise<unknown>>();
  let stopped = false;

  /** Starts now. The effect that it gives only waits. */
  function start<Value>(work: UseCase<Value>): UseCase<Value> {
    if (stopped) return Effect.interrupt;
    const controller = new AbortController();
    const exit = Effect.runPromiseExit(Effect.andThen(Effect.yieldNow, work), { signal: controller.signal });
    running.set(
      controller,
      exit.finally(() => running.delete(controller)),
    );
    return Effect.flatten(Effect.promise(() => exit));
  }

  const settled = () => Promise.all(running.values());

  return {
    start,
    /** For work that nobody waits for. */
    leave(what: string, work: UseCase<unknown>) {
      const report = (exit: Exit.Exit<unknown, unknown>) => {
        if (Exit.isFailure(exit) && !Cause.hasInterrupts(exit.cause))
          logger.error(`${what} failed`, Cause.squash(exit.cause));
      };
      start(work.pipe(Effect.onExit((exit) => Effect.sync(() => report(exit)))));
    },
    settled,
    isBusy: () => running.size > 0,
    isStopped: () => stopped,
    async stop() {
      stopped = true;
      for (const controller of running.keys()) controller.abort();
      await settled();
    },
  };
}

export type Background = ReturnType<typeof makeBackground>;
