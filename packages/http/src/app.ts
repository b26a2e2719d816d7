import { type Invoke, isRefusal, messageOf, type Operation, operations, owner, refuse } from "@railyard/core/api";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { sendStream } from "./event-stream.ts";
import { bearerOnly, sameSiteOnly } from "./guards.ts";
import { inputOf } from "./input.ts";
import { olderPaths } from "./older-words.ts";
import { openApiDocument } from "./openapi.ts";

export interface AppOptions {
  invoke: Invoke;
  token: string;
  version: string;
  /** Given the Host header in lower case, with its port. */
  isOwnHost: (host: string) => boolean;
}

function sendError(context: Context, error: unknown) {
  const refusal = isRefusal(error) ? error : refuse("internal_error", messageOf(error));
  return context.json(refusal.toJSON(), refusal.status as ContentfulStatusCode);
}

/** The HTTP face of the operations. It holds no rule of its own. */
export function createApp({ invoke, token, version, isOwnHost }: AppOptions) {
  const app = new Hono();
  app.onError((error, context) => sendError(context, error));
  app.notFound((context) =>
    sendError(context, refuse("not_found", "There is no such route. /api/openapi.json lists them.")),
  );

  app.use(sameSiteOnly(isOwnHost));
  app.get("/api/health", (context) => context.json({ ok: true }));
  app.use(bearerOnly(token));
  app.get("/api/openapi.json", (context) => context.json(openApiDocument(operations, version)));

  for (const [name, operation] of Object.entries<Operation>(operations)) {
    const paths = [operation.path, olderPaths[name]].flatMap((path) => (path ? `/api${path}` : []));
    app.on(operation.method, paths, async (context) => {
      const left = new AbortController();
      context.req.raw.signal.addEventListener("abort", () => left.abort());
      const value = await invoke(name, await inputOf(name, operation, context.req), owner, { signal: left.signal });
      return operation.stream
        ? sendStream(context, value as AsyncIterable<unknown>, () => left.abort())
        : context.json(value, operation.status ?? 200);
    });
  }
  return { fetch: async (request: Request) => app.fetch(request) };
}
