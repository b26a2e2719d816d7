import { changes } from "./changes.ts";

/** Turns work that reports through a callback into a stream. Leaving the stream early aborts the work and waits for it. */
export async function* withProgress<Item>(
  work: (report: (item: Item) => void, signal: AbortSignal) => Promise<Item>,
  signal: AbortSignal,
) {
  const left = new AbortController();
  const queue: Item[] = [];
  let notify = () => {};
  let done = false;
  const result = work(
    (item) => {
      queue.push(item);
      notify();
    },
    AbortSignal.any([signal, left.signal]),
  );
  const finish = () => {
    done = true;
    notify();
  };
  const settled = result.then(finish, finish);
  const subscribe = (listener: () => void) => {
    notify = listener;
    return () => {};
  };
  try {
    for await (const _ of changes(subscribe, signal)) {
      while (queue.length > 0) yield* queue.splice(0);
      if (!done) continue;
      yield await result;
      return;
    }
  } finally {
    left.abort();
    await settled;
  }
}
