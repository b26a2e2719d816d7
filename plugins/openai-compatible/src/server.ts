import { type IncomingMessage, request as plain } from "node:http";
import { request as secure } from "node:https";
import type { Variables } from "railyard/plugin";
import { z } from "zod";
import { Failure, messageOf, refusal } from "./failure.ts";
import { parseJson } from "./json.ts";
import type { Options } from "./options.ts";

export const SETTINGS = "providers.openai-compatible";
const LISTING_TIMEOUT_MS = 3000;
const MAX_BODY_CHARACTERS = 16_000_000;

const listing = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });

export async function bodyOf(response: IncomingMessage): Promise<unknown> {
  let text = "";
  for await (const piece of response.setEncoding("utf8")) if ((text += piece).length > MAX_BODY_CHARACTERS) break;
  return parseJson(text) ?? text;
}

export type Server = ReturnType<typeof serverOf>;

/** The configured server, and no other: a redirect is an error. */
export function serverOf({ baseUrl, keyVariable }: Options, env: Variables) {
  if (!baseUrl)
    throw new Failure("not_found", `No server is configured. Run \`railyard config set ${SETTINGS}.baseUrl URL\`.`);
  const key = keyVariable && env[keyVariable]?.trim();
  if (keyVariable && !key)
    throw new Failure("login", `The variable ${keyVariable} is not set. Export it, or unset ${SETTINGS}.keyVariable.`);
  const base = baseUrl.replace(/\/+$/, "");

  /** A server may quote the key in its error. */
  const withoutKey = (text: string) => (key ? text.replaceAll(key, `$${keyVariable}`) : text);

  /** Not `fetch`, which gives up after five minutes of silence: a local model can take longer to read a prompt. */
  async function send(path: string, signal: AbortSignal, body?: object) {
    const url = new URL(`${base}/${path}`);
    const headers = {
      ...(key && { authorization: `Bearer ${key}` }),
      ...(body && { "content-type": "application/json" }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      // A connection of its own, because a kept one may be closed while a tool runs.
      (url.protocol === "https:" ? secure : plain)(url, {
        method: body ? "POST" : "GET",
        headers,
        signal,
        agent: false,
      })
        .on("response", resolve)
        .on("error", reject)
        .end(body && JSON.stringify(body)),
    );
    const status = response.statusCode ?? 0;
    if (status === 200) return response;
    throw refusal({ status, body: await bodyOf(response), retryAfter: response.headers["retry-after"] }, Date.now());
  }

  /** Rejects with a `Failure`, or with the signal's reason. */
  async function ask<Value>(
    { path, signal, body }: { path: string; signal: AbortSignal; body?: object },
    read: (response: IncomingMessage) => Promise<Value>,
  ) {
    try {
      return await read(await send(path, signal, body));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Failure) throw new Failure(error.kind, withoutKey(error.message), error.resetsAt);
      throw new Failure("outage", `the connection to ${base} failed (${messageOf(error)})`);
    }
  }

  async function models(signal: AbortSignal) {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(new Failure("outage", "no answer within 3 seconds")), LISTING_TIMEOUT_MS);
    const body = await ask({ path: "models", signal: AbortSignal.any([signal, late.signal]) }, bodyOf).finally(() =>
      clearTimeout(timer),
    );
    const parsed = listing.safeParse(body);
    if (!parsed.success) throw new Failure("error", `${base}/models is not a list of models`);
    return (parsed.data.data ?? []).map(({ id }) => id);
  }

  return { base, hasKey: Boolean(key), ask, models, withoutKey };
}
