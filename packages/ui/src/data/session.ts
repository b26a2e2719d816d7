import { type ErrorBody, RailyardError, refuse } from "@railyard/core/api";
import { t } from "../text/index.ts";
import { stored } from "./stored.ts";

/** Half of the session. The other half is a cookie, which every port of this host is sent. */
const [key, setKey] = stored("session", "");

export const isSignedIn = () => key() !== "";

export async function sessionFetch(request: Request) {
  const sent = key();
  request.headers.set("x-railyard-key", sent);
  const response = await fetch(request);
  if (response.status === 401 && key() === sent) setKey(null);
  return response;
}

export async function signIn(code: string) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ code }) };
  const response = await fetch("/api/session", request).catch(() => undefined);
  const body = (await response?.json().catch(() => undefined)) as { key: string } | ErrorBody | undefined;
  if (!body) throw refuse("server_unreachable", t.states.unreachable);
  if ("error" in body) throw new RailyardError(body.error, body.message);
  setKey(body.key);
}

export async function signOut() {
  await sessionFetch(new Request("/api/session", { method: "DELETE" }));
  setKey(null);
}
