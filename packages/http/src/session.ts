import { refuse } from "@railyard/core/api";
import type { Context, Handler } from "hono";
import { deleteCookie, setCookie } from "hono/cookie";
import { type Called, type Entrance, sessionSecrets } from "./callers.ts";
import { readBody } from "./input.ts";

/** Anyone may call the route, so it reads little. */
const BODY_LIMIT = { bytes: 1024, words: "1 KiB" };
/** The longest that browsers allow. It is the server that ends a session. */
const COOKIE_SECONDS = 400 * 24 * 3600;

/** Behind a proxy, only the Origin tells whether the browser speaks TLS. */
const cookieOptions = (context: Context) =>
  ({
    path: "/api",
    httpOnly: true,
    sameSite: "Strict",
    secure: /^https:/i.test(context.req.header("origin") ?? ""),
  }) as const;

export const signIn =
  ({ door, cookieName }: Entrance): Handler =>
  async (context) => {
    const { code } = await readBody(context.req, BODY_LIMIT);
    if (typeof code !== "string")
      throw refuse(
        "invalid_request",
        'The body has no code. Send { "code": CODE }, with what follows # in a sign-in link.',
      );
    const { cookie, key } = door.signIn(
      code,
      context.req.header("user-agent") ?? "",
      sessionSecrets(context, cookieName),
    );
    setCookie(context, cookieName, cookie, { ...cookieOptions(context), maxAge: COOKIE_SECONDS });
    return context.json({ key });
  };

export const describeCaller: Handler<Called> = (context) => {
  const { id, name, tiers } = context.get("caller");
  return context.json({ id, name, tiers });
};

export const signOut =
  ({ door, cookieName }: Entrance): Handler<Called> =>
  (context) => {
    const { id, kind } = context.get("caller");
    if (kind !== "session")
      throw refuse(
        "invalid_request",
        "A bearer token cannot sign out. End a named one with `railyard token revoke ID`.",
      );
    door.signOut(id);
    deleteCookie(context, cookieName, cookieOptions(context));
    return context.json({ revoked: id });
  };
