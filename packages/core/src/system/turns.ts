/** Lets work with the same key run one at a time, in the order of arrival. An abort ends the wait for a turn. */
export function takingTurns() {
  const tails = new Map<string, Promise<unknown>>();
  return async function inTurn<Value>(key: string, work: () => Promise<Value>, signal?: AbortSignal): Promise<Value> {
    const earlier = tails.get(key) ?? Promise.resolve();
    const result = new Promise<void>((resolve) => {
      const proceed = () => {
        signal?.removeEventListener("abort", proceed);
        resolve();
      };
      if (signal?.aborted) return proceed();
      signal?.addEventListener("abort", proceed);
      void earlier.then(proceed);
    }).then(() => {
      signal?.throwIfAborted();
      return work();
    });
    const tail: Promise<unknown> = Promise.allSettled([earlier, result]).then(
      () => tails.get(key) === tail && tails.delete(key),
    );
    tails.set(key, tail);
    return result;
  };
}

export type InTurn = ReturnType<typeof takingTurns>;
