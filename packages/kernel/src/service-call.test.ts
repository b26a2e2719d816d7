import { expect, it } from "vitest";
import { receiver } from "../../../test/support/receiver.ts";
import { callService } from "./service-call.ts";

it("follows links and redirects on the server that was asked alone, and tells failures apart", async () => {
  const [service, other] = [await receiver(), await receiver()];
  const answers = {
    "/moved": [301, { location: "/page" }],
    "/page": [200, { link: `<${other.url}/page?n=1>; rel="prev", <${other.url}/page?n=2>; rel="next"` }, "[1]"],
    "/away": [307, { location: other.url }],
    "/login-page": [200, {}, "<html>"],
    "/limited": [403, { "x-ratelimit-remaining": "0", "retry-after": "7" }],
    "/down": [503, {}, "<html>"],
  };
  service.answer = ({ path }) => answers[path] ?? [404, {}, '{"message":"No such thing"}'];
  const call = (path, headers) =>
    callService({ service: "It", url: service.url + path, headers, signal: new AbortController().signal });

  const page = await call("/moved");
  expect([page.json(), page.next.href]).toEqual([[1], `${service.url}/page?n=2`]);
  await expect(call("/away")).rejects.toMatchObject({ kind: "final" });
  expect(other.requests).toEqual([]);
  await expect(call("/login-page").then((answer) => answer.json())).rejects.toThrow("no login page");
  await expect(call("/limited")).rejects.toMatchObject({ rateLimited: true, retryAfterSeconds: 7 });
  await expect(call("/down")).rejects.toMatchObject({ kind: undefined, message: "It answered 503." });
  await expect(call("/none")).rejects.toMatchObject({ kind: "final", notFound: true });
  await expect(call("/page", { authorization: "made\nup" })).rejects.toThrow(/cannot be sent\.$/);
});
