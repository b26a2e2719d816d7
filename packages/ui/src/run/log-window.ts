import { isRefusal, type LogEntry } from "@railyard/core/api";
import { batch, createEffect, createMemo, createSignal, on, onCleanup } from "solid-js";
import { api, isUnreachable } from "../data/api.ts";
import { connection, isVisible } from "../data/connection.ts";

const PAGE = 200;
/** However long the log is, the page holds no more than this. */
const MAX_ENTRIES = 1000;
const BATCH_MS = 80;
const RETRY_MS = 1000;

type Address = { projectId: string; runId: string };

/**
 * A stretch of a run's log without gaps. It reads on from the id of its last entry, so a broken connection or a restart
 * neither loses a line nor doubles one. `activity` changes whenever the run may have logged more.
 */
export function useLogWindow(address: Address, activity: () => unknown) {
  const [entries, setEntries] = createSignal<LogEntry[]>();
  /** The id of the entry before the first. */
  const [earlier, setEarlier] = createSignal<number | null>(null);
  /** The window is full and the user is reading, so it has stopped growing. */
  const [isPaused, setPaused] = createSignal(false);
  const [isFollowing, setFollowing] = createSignal(true);
  const [error, setError] = createSignal<unknown>();
  const [round, nextRound] = createSignal(undefined, { equals: false });
  let loading = new AbortController();
  onCleanup(() => loading.abort());

  function dropOldest(all: LogEntry[], keep: number) {
    if (all.length > keep) setEarlier(all.at(-keep - 1)?.id ?? null);
    return all.slice(-keep);
  }

  function append(fresh: LogEntry[]) {
    const shown = entries() ?? [];
    const all = [...shown, ...fresh.filter(({ id }) => id > (shown.at(-1)?.id ?? 0))];
    batch(() => {
      // Nobody can read a flood, so only its end is drawn.
      setEntries(isFollowing() ? dropOldest(all, fresh.length > PAGE ? PAGE : MAX_ENTRIES) : all.slice(0, MAX_ENTRIES));
      setPaused(!isFollowing() && all.length > MAX_ENTRIES);
    });
  }

  async function readOn(signal: AbortSignal) {
    let waiting: LogEntry[] = [];
    const flush = () => {
      if (!signal.aborted && waiting.length > 0) append(waiting);
      waiting = [];
    };
    try {
      for await (const entry of api.readLog({ ...address, after: entries()?.at(-1)?.id, follow: true }, { signal }))
        if (waiting.push(entry) === 1) setTimeout(flush, BATCH_MS);
    } catch (failure) {
      if (isUnreachable(failure) || !isRefusal(failure)) setTimeout(() => signal.aborted || nextRound(), RETRY_MS);
      else setError(() => failure);
    }
    flush();
  }

  const isOpen = createMemo(() => entries() !== undefined && !isPaused() && isVisible() && connection() !== "lost");
  createEffect(
    on([isOpen, round, createMemo(activity)], ([open]) => {
      const left = new AbortController();
      onCleanup(() => left.abort());
      if (open) void readOn(left.signal);
    }),
  );

  async function load(
    query: { upTo?: number; limit: number },
    take: (page: Awaited<ReturnType<typeof api.pageLog>>) => void,
  ) {
    loading.abort();
    const { signal } = (loading = new AbortController());
    try {
      const page = await api.pageLog({ ...address, ...query }, { signal });
      batch(() => {
        setError(undefined);
        take(page);
        nextRound();
      });
    } catch (failure) {
      if (signal.aborted) return;
      setError(() => failure);
      if (isUnreachable(failure)) setTimeout(() => signal.aborted || void load(query, take), RETRY_MS);
    }
  }

  return {
    entries,
    error,
    isPaused,
    isFollowing,
    setFollowing,
    hasEarlier: () => earlier() !== null,

    /** Shows the log up to an entry and reads on from there. Without one, shows the end and follows it. */
    open: (upTo?: number) =>
      load({ upTo, limit: upTo === undefined ? PAGE : PAGE / 4 }, (page) => {
        setEntries(page.entries);
        setEarlier(page.earlier);
        setFollowing(upTo === undefined);
        setPaused(false);
      }),

    showEarlier() {
      const upTo = earlier() ?? 0;
      setFollowing(false);
      return load({ upTo, limit: PAGE }, (page) => {
        if (earlier() !== upTo) return;
        setEarlier(page.earlier);
        const all = [...page.entries, ...(entries() ?? [])];
        setEntries(all.slice(0, MAX_ENTRIES));
        if (all.length > MAX_ENTRIES) setPaused(true);
      });
    },

    showLater: () =>
      batch(() => {
        setEntries(dropOldest(entries() ?? [], MAX_ENTRIES - 2 * PAGE));
        setPaused(false);
      }),
  };
}
