import { refuse } from "@railyard/core/api";
import type { MiddlewareHandler } from "hono";

/** Keeps web pages out: one on another site by its Origin, and one that has rebound its own name to this machine by its Host. */
export const sameSiteOnly =
  (isOwnHost: (host: string) => boolean): MiddlewareHandler =>
  (context, next) => {
    const host = (context.req.header("host") ?? new URL(context.req.url).host).toLowerCase();
    if (!isOwnHost(host))
      throw refuse(
        "forbidden_host",
        "The Host header does not name this server. Use its own address, or start it with --allow-host.",
      );
    const origin = context.req.header("origin")?.toLowerCase();
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`)
      throw refuse("forbidden_origin", "Requests from other sites are refused. Call the server from its own address.");
    return next();
  };
