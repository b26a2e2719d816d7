import { changes } from "../events/changes.ts";
import type { Source } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { LogEntry } from "./transcripts.ts";

/** A log's entries from a place on, and new ones until `isComplete`. */
export function followLog(
  { store, transcripts }: Pick<Ports, "store" | "transcripts">,
  id: string,
  after: number,
  isComplete: () => boolean,
): Source<LogEntry> {
  const subscribe = (notify: () => void) => {
    const subscriptions = [transcripts.onAppend(id, notify), store.onEvents(notify)];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  };
  return async function* (signal) {
    let cursor = after;
    for await (const _ of changes(subscribe, signal)) {
      // Asked before reading, so that the lines written just before the end are not missed.
      const complete = isComplete();
      while (!signal.aborted) {
        const page = await transcripts.read(id, cursor);
        const last = page.at(-1);
        if (!last) break;
        cursor = last.id;
        yield* page;
      }
      if (complete) return;
    }
  };
}
