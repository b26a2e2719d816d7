import { setTimeout as delay } from "node:timers/promises";

/** Resolves early if the signal aborts. */
export const pause = (milliseconds: number, signal: AbortSignal) =>
  delay(milliseconds, undefined, { signal }).catch(() => {});

export function whenAborted(signal: AbortSignal) {
  return new Promise<void>((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve(), { once: true }),
  );
}

export function deferred<Value = void>() {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((given) => (resolve = given));
  return { promise, resolve };
}
export type Deferred<Value = void> = ReturnType<typeof deferred<Value>>;
