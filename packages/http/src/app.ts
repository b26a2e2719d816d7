import { type Invoke, isRefusal, messageOf, type Operation, operations, refuse } from "@railyard/core/api";
import { workerProtocol } from "@railyard/core";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type Called, type Entrance, knownCallersOnly } from "./callers.ts";
import { sameSiteOnly } from "./guards.ts";
import { protectiveHeaders } from "./headers.ts";
import { olderPaths } from "./older-words.ts";
import { streamCounter } from "./open-streams.ts";
import { openApiDocument } from "./openapi.ts";
import { operationRoute } from "./operation-route.ts";
import { pages } from "./pages.ts";
import { describeCaller, signIn, signOut } from "./session.ts";

export interface AppOptions extends Entrance {
  invoke: Invoke;
  /** The built web app. */
  uiFolder: string;
  version: string;
  /** Given the Host header in lower case, with its port. */
  isOwnHost: (host: string) => boolean;
}

function sendError(context: Context, error: unknown) {
  const refusal = isRefusal(error) ? error : refuse("internal_error", messageOf(error));
  if (refusal.code === "unauthorized") context.header("www-authenticate", "Bearer");
  return context.json(refusal.toJSON(), refusal.status as ContentfulStatusCode);
}

const noRoute = (context: Context) =>
  sendError(context, refuse("not_found", "There is no such route. /api/openapi.json lists them."));

/** The HTTP face of the operations, and the web app's files. It holds no rule of its own. */
export function createApp({ invoke, version, isOwnHost, uiFolder, ...entrance }: AppOptions) {
  const app = new Hono<Called>();
  app.onError((error, context) => sendError(context, error));
  app.notFound(noRoute);

  app.use(protectiveHeaders, sameSiteOnly(isOwnHost));
  app.get("/api/health", (context) => context.json({ ok: true }));
  app.post("/api/session", signIn(entrance));

  app.use("/api/*", knownCallersOnly(entrance));
  app.get("/api/session", describeCaller);
  app.delete("/api/session", signOut(entrance));
  app.get("/api/openapi.json", (context) => context.json(openApiDocument(operations, version)));
  app.all("/api/mcp", async (context) => {
    const { answerMcp } = await import("./mcp/route.ts");
    return answerMcp(context, invoke, entrance.door, version);
  });
  const countStream = streamCounter();
  for (const [name, operation] of Object.entries<Operation>({ ...operations, ...workerProtocol })) {
    const paths = [operation.path, olderPaths[name]].flatMap((path) => (path ? `/api${path}` : []));
    app.on(operation.method, paths, operationRoute(name, operation, invoke, entrance.door, countStream));
  }
  app.all("/api/*", noRoute);

  app.get("*", pages(uiFolder));
  return { fetch: async (request: Request) => app.fetch(request) };
}
