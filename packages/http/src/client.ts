import {
  type Api,
  type ErrorBody,
  errorStatus,
  isRefusal,
  methodsOver,
  type Operation,
  RailyardError,
  refuse,
  type Send,
} from "@railyard/core/api";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { fillPath, hasBody, pathParameters } from "./paths.ts";

export interface ConnectOptions {
  url: string;
  /** A bearer token. The web app has a session in its place, which `fetch` adds. */
  token?: string;
  fetch?: (request: Request) => Promise<Response>;
}

/** A request as plain data, and as much of a `Response` as is read. Node takes 30 ms to load its own two classes. */
export type Exchange = (
  address: URL,
  request: { method: string; headers: Record<string, string>; body?: string; signal?: AbortSignal },
) => Promise<Pick<Response, "ok" | "status" | "body" | "json">>;

const RECONNECT_DELAYS_MS = [100, 250, 500, 1000];
const PROXY_STATUSES = [413, 429, 502, 503, 504];

const toRefusal = ({ error, message, ...details }: ErrorBody) => new RailyardError(error, message, details);

/** Through a reader, because not every browser can iterate a stream. */
async function* messagesIn(body: NonNullable<Response["body"]>) {
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

const through =
  (fetch: NonNullable<ConnectOptions["fetch"]>): Exchange =>
  (address, request) =>
    fetch(new Request(address, request));

/** Sends any operation over HTTP. */
export function overHttp({ url, token, fetch = globalThis.fetch }: ConnectOptions, exchange = through(fetch)): Send {
  const unreachable = (cause: string) =>
    refuse("server_unreachable", `The Railyard server at ${url} ${cause}. Check that it is running.`);

  async function send(
    operation: Operation,
    input: Record<string, unknown>,
    signal?: AbortSignal,
    lastEventId?: string,
  ) {
    const inPath = pathParameters(operation.path);
    const missing = inPath.find((name) => input[name] === undefined || input[name] === "");
    if (missing) throw refuse("invalid_request", `The request is not valid. ${missing} is required.`);
    const address = new URL(
      url.replace(/\/$/, "") + fillPath(operation.path, (name) => encodeURIComponent(String(input[name]))),
    );
    const rest = Object.entries(input).filter(
      ([key, value]) =>
        value !== undefined && !inPath.includes(key) && (hasBody(operation) || key in operation.input.shape),
    );
    if (!hasBody(operation)) for (const [key, value] of rest) address.searchParams.set(key, String(value));
    const request = {
      method: operation.method,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(hasBody(operation) && { "content-type": "application/json" }),
        ...(lastEventId !== undefined && { "last-event-id": lastEventId }),
      },
      body: hasBody(operation) ? JSON.stringify(Object.fromEntries(rest)) : undefined,
      signal,
    };
    const response = await exchange(address, request).catch(() => {
      signal?.throwIfAborted();
      throw unreachable("does not answer");
    });
    if (response.ok) return response;
    const body = (await response.json().catch(() => undefined)) as ErrorBody | undefined;
    // A proxy may answer in JSON too.
    const isProxys = PROXY_STATUSES.includes(response.status) && !Object.hasOwn(errorStatus, body?.error ?? "");
    if (body?.error && !isProxys) throw toRefusal(body);
    if (response.status === 414 || response.status === 431)
      throw refuse(
        "request_too_large",
        "The request's address and headers are too long. Shorten the ids or the search.",
      );
    throw response.status === 413
      ? refuse("request_too_large", `A proxy in front of ${url} refused a request for its size. Have it allow 32 MiB.`)
      : unreachable(`answered ${response.status}`);
  }

  /** A stream that only reads is taken up again after a broken connection, from its last item. */
  async function* receive(operation: Operation, input: Record<string, unknown>, signal?: AbortSignal) {
    let lastEventId: string | undefined;
    for (let failures = 0; ; failures++) {
      try {
        const { body } = await send(operation, input, signal, lastEventId);
        for await (const { event, id, data } of body ? messagesIn(body) : []) {
          if (event === "end") return;
          if (event === "error") throw toRefusal(JSON.parse(data) as ErrorBody);
          lastEventId = id ?? lastEventId;
          failures = 0;
          yield JSON.parse(data) as unknown;
        }
      } catch (error) {
        if (signal?.aborted) return;
        if (isRefusal(error) && error.code !== "server_unreachable") throw error;
      }
      const wait = operation.method === "GET" ? RECONNECT_DELAYS_MS[failures] : undefined;
      if (wait === undefined) throw unreachable("stopped answering");
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  return async (_name, operation, input, options) => {
    const fields = input as Record<string, unknown>;
    if (operation.stream) return receive(operation, fields, options?.signal);
    const response = await send(operation, fields, options?.signal);
    return response.json().catch(() => {
      options?.signal?.throwIfAborted();
      throw unreachable("broke off its answer");
    });
  };
}

/** The operations, over HTTP. They reject with the same errors as the library's. */
export const connect = (options: ConnectOptions): Api => methodsOver(overHttp(options));
