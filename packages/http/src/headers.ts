import type { MiddlewareHandler } from "hono";

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; connect-src 'self'; " +
  "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS = {
  "content-security-policy": POLICY,
  "x-content-type-options": "nosniff",
  // Other sites get no referrer. Under `no-referrer`, a browser may send `Origin: null` with the page's own writes.
  "referrer-policy": "same-origin",
  // Other ports of this host count as the same site, and must not embed an answer.
  "cross-origin-resource-policy": "same-origin",
};

/** For every answer, refusals too. What does not say how it may be cached is not stored. */
export const protectiveHeaders: MiddlewareHandler = async (context, next) => {
  await next();
  const { headers } = context.res;
  for (const [name, value] of Object.entries(HEADERS)) headers.set(name, value);
  if (!headers.has("cache-control")) headers.set("cache-control", "no-store");
};
