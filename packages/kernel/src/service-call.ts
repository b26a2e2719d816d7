import { describeIssues, type ForgeError, type ServiceError } from "@railyard/core/api";
import { z } from "zod";

const MAX_ANSWER_BYTES = 32 * 1024 * 1024;
const MAX_REDIRECTS = 3;
const USUAL_REST_SECONDS = 60;

export interface ServiceRequest {
  /** Its name, for messages. */
  service: string;
  url: string | URL;
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  headers?: Record<string, string>;
  /** Sent as the body. */
  json?: unknown;
  signal: AbortSignal;
  /** What to do about a refused login, as a sentence. */
  loginRemedy?: string;
}

export interface ServiceAnswer {
  status: number;
  headers: Headers;
  text: string;
  /** Null for an empty body. Throws if it is no JSON, as the login page of a proxy is not. */
  json(): unknown;
  /** The next page, by the `Link` header. It is on the server that was asked, whichever the link names. */
  next: URL | null;
}

/** It suits both a connector and a forge. `status` is missing where nothing was answered. */
export interface ServiceFailure extends ServiceError, ForgeError {
  status?: number;
  body?: string;
  headers?: Headers;
}

const failure = (message: string, more: Omit<ServiceFailure, keyof Error> = {}): ServiceFailure =>
  Object.assign(new Error(message), more);

/** From `Retry-After`, in seconds or as a date, or from the time at which a limit is reset. */
function restFor(headers: Headers) {
  const asked = headers.get("retry-after");
  const reset = headers.get("x-ratelimit-reset") ?? headers.get("ratelimit-reset");
  const until = (time: string) => ((/^\d+$/.test(time) ? Number(time) * 1000 : Date.parse(time)) - Date.now()) / 1000;
  const seconds = asked ? (/^\d+$/.test(asked) ? Number(asked) : until(asked)) : reset ? until(reset) : NaN;
  return seconds >= 0 ? Math.ceil(seconds) : USUAL_REST_SECONDS;
}

/** What an answer that is no success means. */
export function serviceFailure(
  { service, loginRemedy = "Give it new credentials." }: Pick<ServiceRequest, "service" | "loginRemedy">,
  { status, headers, text: body }: Pick<ServiceAnswer, "status" | "headers" | "text">,
) {
  if (status === 401) return failure(`${service} refused the login. ${loginRemedy}`, { status, body, kind: "login" });
  if (
    status === 429 ||
    (status === 403 && (headers.has("retry-after") || headers.get("x-ratelimit-remaining") === "0"))
  ) {
    const retryAfterSeconds = restFor(headers);
    const message = `${service} is limiting requests, for ${retryAfterSeconds} seconds.`;
    return failure(message, { status, body, rateLimited: true, retryAfterSeconds });
  }
  if (status < 400)
    return failure(`${service} redirects elsewhere (${status}). Give its present address.`, {
      status,
      body,
      kind: "final",
    });
  const said = body.trimStart().startsWith("<") ? "" : body.slice(0, 300).replace(/\s+/g, " ").trim();
  const kind = status < 500 && status !== 408 ? "final" : undefined;
  return failure(`${service} answered ${status}${said ? `: ${said}` : "."}`, {
    status,
    body,
    kind,
    notFound: status === 404,
  });
}

async function textOf({ body }: Response, service: string) {
  const decoder = new TextDecoder();
  let [text, bytes] = ["", 0];
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) throw failure(`${service} answered with more than 32 MiB.`, { kind: "final" });
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

async function exchange({ service, method = "GET", headers, json, signal }: ServiceRequest, url: URL) {
  try {
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/json",
        "user-agent": "railyard",
        ...(json !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: json === undefined ? undefined : JSON.stringify(json),
      redirect: "manual",
      signal,
    });
    return { status: response.status, headers: response.headers, text: await textOf(response, service) };
  } catch (error) {
    const { cause, kind, message } = error as ServiceFailure & { cause?: { code?: string; message?: string } };
    if (signal.aborted || kind) throw error;
    // Without a cause, the request was never made, and the message may quote a header.
    const why = cause
      ? (cause.code ?? cause.message ?? message)
      : "the address or the credentials hold characters that cannot be sent";
    throw failure(`${service} could not be reached at ${url.host}: ${why}.`);
  }
}

/** One request to a service's API. Rejects with a `ServiceFailure`. Credentials never follow a redirect to another server. */
export async function callService(request: ServiceRequest): Promise<ServiceAnswer> {
  const { service, method = "GET" } = request;
  for (let url = new URL(request.url), redirects = 0; ; redirects++) {
    const answer = await exchange(request, url);
    const { status, headers, text } = answer;
    const moved =
      headers.has("location") &&
      (status === 307 || status === 308 || (method === "GET" && status >= 300 && status < 400));
    const target = moved && new URL(headers.get("location") ?? "", url);
    if (target && target.origin === url.origin && redirects < MAX_REDIRECTS) {
      url = target;
      continue;
    }
    if (status >= 300) throw Object.assign(serviceFailure(request, answer), { headers });
    const link = /<([^>]+)>\s*;\s*rel="?next\b/.exec(headers.get("link") ?? "")?.[1];
    const page = link === undefined ? null : new URL(link, url);
    return {
      ...answer,
      next: page && Object.assign(new URL(url), { pathname: page.pathname, search: page.search }),
      json() {
        try {
          return text.trim() === "" ? null : (JSON.parse(text) as unknown);
        } catch {
          throw failure(`${service} did not answer in JSON. See that ${url.host} is its address, and no login page.`, {
            status,
          });
        }
      },
    };
  }
}

/** An answer's JSON, if it is of that shape. */
export function shaped<Value>(service: string, schema: z.ZodType<Value>, answer: ServiceAnswer) {
  const parsed = schema.safeParse(answer.json());
  if (parsed.success) return parsed.data;
  throw failure(`${service} gave an answer of another form than its API has. ${describeIssues(parsed.error)}.`);
}

/** For a setting that is shown, and so may hold no password. */
export const serviceUrl = z
  .url({ protocol: /^https?$/, error: "must be an address that begins with https://" })
  .max(2000)
  .refine((url) => !/^https?:\/\/[^/]*@/i.test(url), "must hold no user or password");
