import { type Api, isRefusal } from "@railyard/core/api";
import { connect } from "@railyard/http/client";
import { keepPreviousData, QueryClient, QueryObserver, type QueryObserverResult } from "@tanstack/query-core";
import { batch, createComputed, createSignal, on, onCleanup, untrack } from "solid-js";
import { createStore, reconcile } from "solid-js/store";
import { sessionFetch } from "./session.ts";

export const api = connect({ url: location.origin, fetch: sessionFetch });

export type OperationName = keyof Api;
export type Input<Name extends OperationName> = NonNullable<Parameters<Api[Name]>[0]>;
export type Output<Name extends OperationName> = Awaited<ReturnType<Api[Name]>>;

/** Nothing goes stale by time: events say what to ask for again. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: "always", refetchOnReconnect: false },
  },
});

export const isUnreachable = (error: unknown) =>
  isRefusal(error) && (error.code === "server_unreachable" || error.code === "runtime_shutting_down");

export interface Answer<Value> {
  /** It stays while a newer one is fetched, and if that fails. */
  readonly value: Value | undefined;
  readonly error: Error | null;
  readonly isFetching: boolean;
  refetch(): void;
}

interface Options {
  /** Keep showing the last answer while another input's is on its way. */
  keep?: boolean;
  /** The field by which rows of a list are recognised, so that a row which stays keeps its elements and its focus. */
  rowKey?: string;
  /** For a large answer: it is replaced as a whole, and its fields are not tracked one by one. */
  whole?: boolean;
  /** It is asked for each time that it is shown, and events leave it alone. */
  once?: boolean;
}

/** An operation's answer, kept current. An undefined input asks for nothing. */
export function useAnswer<Name extends OperationName>(
  name: Name,
  input: () => Input<Name> | undefined,
  { keep, whole, once, rowKey = "id" }: Options = {},
): Answer<Output<Name>> {
  const send = api[name] as (input: unknown, options: { signal: AbortSignal }) => Promise<object>;
  const [answer, setAnswer] = createStore<{ value?: object; isFetching: boolean }>({ isFetching: false });
  const [error, setError] = createSignal<Error | null>(null);
  const options = () => {
    const given = input();
    return {
      queryKey: [name, given],
      queryFn: ({ signal }: { signal: AbortSignal }) => send(given, { signal }),
      enabled: given !== undefined,
      ...(once && { gcTime: 0, meta: { once } }),
      placeholderData: keep && given !== undefined ? keepPreviousData : undefined,
    };
  };
  const observer = new QueryObserver<object>(queries, untrack(options));
  const [shown, setShown] = createSignal<object>();
  const show = ({ data, error: failure, isFetching }: QueryObserverResult<object>) =>
    batch(() => {
      // It is copied, because merging writes into what was shown, and the cache shares that with other readers.
      if (!whole && data !== untrack(shown))
        setAnswer("value", reconcile(structuredClone(data), { key: rowKey, merge: true }));
      setShown(data);
      setAnswer({ isFetching });
      setError(failure);
    });
  onCleanup(observer.subscribe(show));
  createComputed(
    on(options, (next) => {
      observer.setOptions(next);
      show(observer.getCurrentResult());
    }),
  );
  return {
    get value() {
      return (whole ? shown() : answer.value) as Output<Name> | undefined;
    },
    get error() {
      return error();
    },
    get isFetching() {
      return answer.isFetching;
    },
    refetch: () => void observer.refetch(),
  };
}
