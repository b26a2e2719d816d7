import { createHash, timingSafeEqual } from "node:crypto";
import { type Door, type Identity, refuse, tiers } from "@railyard/core";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";

export interface Entrance {
  door: Door;
  /** The owner's. */
  token: string;
  cookieName: string;
}

export interface Called {
  Variables: { caller: Identity & { kind: "owner" | "token" | "session" } };
}

const hashOf = (text: string) => createHash("sha256").update(text).digest();

export const sessionSecrets = (context: Context, cookieName: string) => ({
  cookie: getCookie(context, cookieName) ?? "",
  key: context.req.header("x-railyard-key") ?? "",
});

/** Sets `caller`, from a bearer token or else from a session, or refuses. */
export function knownCallersOnly({ door, token, cookieName }: Entrance): MiddlewareHandler<Called> {
  const ownersHash = hashOf(token);

  function identify(context: Context): Called["Variables"]["caller"] | undefined {
    // A proxy's own Basic credentials may come along with a session.
    const bearer = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    if (bearer !== undefined && timingSafeEqual(hashOf(bearer), ownersHash))
      return { kind: "owner", id: "owner", name: "Owner", tiers: [...tiers] };
    const identity = bearer === undefined ? door.bySession(sessionSecrets(context, cookieName)) : door.byToken(bearer);
    return identity && { kind: bearer === undefined ? "session" : "token", ...identity };
  }

  return (context, next) => {
    const caller = identify(context);
    if (!caller)
      throw refuse(
        "unauthorized",
        "The request has no valid token or session. In a browser, sign in with `railyard open`. Otherwise send " +
          "`Authorization: Bearer TOKEN`, with one from `railyard token create` or the file `token` in the data folder.",
      );
    // An Origin that is there has been matched already.
    if (caller.kind === "session" && !["GET", "HEAD"].includes(context.req.method) && !context.req.header("origin"))
      throw refuse(
        "forbidden_origin",
        "A session may write only with an Origin header. Outside a browser, use a token.",
      );
    context.set("caller", caller);
    return next();
  };
}
