/** Lets work with the same key run one at a time, in the order of arrival. */
export function takingTurns() {
  const tails = new Map<string, Promise<unknown>>();
  return async function inTurn<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const result = (tails.get(key) ?? Promise.resolve()).then(work);
    const tail = result.catch(() => {});
    tails.set(key, tail);
    try {
      return await result;
    } finally {
      if (tails.get(key) === tail) tails.delete(key);
    }
  };
}

export type InTurn = ReturnType<typeof takingTurns>;
