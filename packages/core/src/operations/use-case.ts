import * as Effect from "effect/Effect";
import type { z } from "zod";
import { isRefusal, type RailyardError } from "../errors.ts";
import type { Store, Transaction } from "../storage/store.ts";
import type { Caller, Operation } from "./operation.ts";

export type UseCase<Value> = Effect.Effect<Value, RailyardError>;

/** A stream's use case refuses first, then gives a source that ends when the signal aborts. */
export type Source<Item> = (signal: AbortSignal) => AsyncIterable<Item>;

export type Handlers<Definitions extends Record<string, Operation>> = {
  [Name in keyof Definitions]: (
    input: z.output<Definitions[Name]["input"]>,
    caller: Caller,
  ) => UseCase<
    Definitions[Name] extends { stream: true }
      ? Source<z.output<Definitions[Name]["output"]>>
      : z.output<Definitions[Name]["output"]>
  >;
};

type Accepted<Value> = Exclude<Value, RailyardError>;

/** Applies a rule, and fails with its refusal. */
export const rule = <Value>(apply: () => Value): UseCase<Accepted<Value>> =>
  Effect.suspend(() => {
    const value = apply();
    return isRefusal(value) ? Effect.fail(value) : Effect.succeed(value as Accepted<Value>);
  });

/** One transaction. A refusal that `change` returns undoes everything that it wrote. */
export const transact = <Value>(store: Store, change: (tx: Transaction) => Value): UseCase<Accepted<Value>> =>
  rule(() => {
    try {
      const { value } = store.write((tx) => {
        const result = change(tx);
        if (isRefusal(result)) throw result;
        return { value: result };
      });
      return value;
    } catch (error) {
      if (isRefusal(error)) return error;
      throw error;
    }
  });

/** Calls a port. Interruption aborts the signal and then waits, so the port's processes are gone when it returns. */
export const promised = <Value>(work: (signal: AbortSignal) => Promise<Value>): UseCase<Value> =>
  Effect.callback<Value, RailyardError>((resume) => {
    const controller = new AbortController();
    const settled = (async () => work(controller.signal))().then(
      (value) => resume(Effect.succeed(value)),
      (error: unknown) => resume(isRefusal(error) ? Effect.fail(error) : Effect.die(error)),
    );
    return Effect.promise(() => {
      controller.abort();
      return settled;
    });
  });
