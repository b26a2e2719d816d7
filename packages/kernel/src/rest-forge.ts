import {
  describeIssues,
  type Forge,
  type ForgeContext,
  type ForgeRepository,
  parseServer,
  placeOn,
  type PullRequests,
  type Variables,
} from "@railyard/core/api";
import type { z } from "zod";
import { callService, type ServiceAnswer, type ServiceFailure, type ServiceRequest } from "./service-call.ts";

const MAX_PAGES = 100;
const PATIENCE_MS = 120_000;

/** One server's API, with the token that is meant for it. Routes are relative, and a failure is a `ServiceFailure`. */
export interface ForgeApi {
  /** The forge's name, for messages. */
  name: string;
  signal: AbortSignal;
  get<Value>(route: string, schema: z.ZodType<Value>): Promise<Value>;
  /** The items of every page. */
  all<Item>(route: string, item: z.ZodType<Item>): Promise<Item[]>;
  send<Value>(method: ServiceRequest["method"], route: string, json: unknown, schema: z.ZodType<Value>): Promise<Value>;
  /** Such as a log. Null where asking again would not help: it is missing, forbidden or too large. */
  text(route: string): Promise<string | null>;
}

export interface RestForge {
  /** In capitals, it begins the names of its variables: `ID_HOST`, `ID_TOKEN` and `ID_TOKEN_SOME_HOST`. */
  id: string;
  name: string;
  /** The public service, whose remotes need no setting. */
  publicHost: string;
  /** Whether `ID_TOKEN` is for the public service while `ID_HOST` is not set. */
  publicByDefault: boolean;
  /** Below the server's address, such as `api/v1`. */
  apiPath: string;
  /** What a token needs, such as "the scope api". */
  scopes: string;
  open(api: ForgeApi, repository: Required<ForgeRepository>): PullRequests | Promise<PullRequests>;
}

const inCapitals = (text: string) => text.toUpperCase().replace(/[^A-Z\d]/g, "_");

/** A token belongs to one server: the one in its own name, or else the one in `ID_HOST`. */
function loginFor({ id, name, publicHost, publicByDefault, scopes }: RestForge, server: string, env: Variables) {
  const prefix = inCapitals(id);
  const [usual, host] = [`${prefix}_TOKEN`, `${prefix}_HOST`];
  const own = `${usual}_${inCapitals(server.replace(/^\w+:\/\//, ""))}`;
  const meantFor = parseServer(env[host] || (publicByDefault ? publicHost : ""))?.url;
  const variable = !env[own] && meantFor === server ? usual : own;
  const token = env[variable]?.trim();
  if (token) return { token, loginRemedy: `Set ${variable} to a token for ${server} with ${scopes}.` };
  const where = meantFor === server ? usual : `${own}, or in ${usual} with ${host}=${server}`;
  const because = meantFor ? `it is for ${meantFor}` : `${host} does not say which server it is for`;
  const withheld = env[usual] ? ` ${usual} was not sent, because ${because}.` : "";
  throw new Error(`There is no ${name} token for ${server}.${withheld} Put one with ${scopes} in ${where}.`);
}

/** Adds the remedy to failures that mean the same on every route. */
function explained(failure: ServiceFailure, { path }: ForgeRepository, server: string, { scopes }: RestForge) {
  const remedy = failure.rateLimited
    ? "Try again then."
    : failure.notFound
      ? `See that ${server} is the server's front page, and that the token may read ${path} there.`
      : failure.status === 403
        ? `The token needs ${scopes}, and its owner the right to do this.`
        : /WRONG_VERSION|PACKET_LENGTH|EPROTO/.test(failure.message)
          ? "If it speaks plain HTTP, begin its address with http://."
          : /CERT|SIGNATURE/.test(failure.message)
            ? "Start Railyard's server with your authority's certificate in NODE_EXTRA_CA_CERTS."
            : (failure.status ?? 500) >= 500
              ? "Try again when it is back."
              : undefined;
  if (remedy) failure.message = `${failure.message.replace(/\.?$/, ".")} ${remedy}`;
  return failure;
}

function apiOf(forge: RestForge, repository: Required<ForgeRepository>, { env, signal }: ForgeContext): ForgeApi {
  const { name } = forge;
  const { server } = repository;
  const { token, loginRemedy } = loginFor(forge, server, env);
  const headers = { authorization: `Bearer ${token}` };

  function call(method: ServiceRequest["method"], route: string, json?: unknown) {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), PATIENCE_MS);
    return callService({
      service: name,
      url: `${server}/${forge.apiPath}/${route}`,
      method,
      headers,
      json,
      signal: AbortSignal.any([signal, late.signal]),
      loginRemedy,
    })
      .catch((error: ServiceFailure) => {
        if (late.signal.aborted) throw new Error(`${server} did not answer in two minutes. Try again.`);
        throw signal.aborted ? error : explained(error, repository, server, forge);
      })
      .finally(() => clearTimeout(timer));
  }

  function read<Value>(answer: ServiceAnswer, schema: z.ZodType<Value>) {
    const { data, error, success } = schema.safeParse(answer.json());
    if (success) return data;
    throw new Error(`${server} does not answer as ${name} does: ${describeIssues(error)}. See that it is one.`);
  }

  return {
    name,
    signal,
    get: async (route, schema) => read(await call("GET", route), schema),
    send: async (method, route, json, schema) => read(await call(method, route, json), schema),
    text: (route) =>
      call("GET", route).then(
        ({ text }) => text,
        (error: ServiceFailure) => (error.kind === "final" ? null : Promise.reject(error)),
      ),
    async all<Item>(route: string, item: z.ZodType<Item>) {
      const items: Item[] = [];
      for (let page = 1; page <= MAX_PAGES; page++) {
        const answer = await call("GET", `${route}${route.includes("?") ? "&" : "?"}page=${page}`);
        const found = read(answer, item.array().nullable()) ?? [];
        items.push(...found);
        // Some routes have a total and no link.
        const goesOn = answer.next !== null || items.length < Number(answer.headers.get("x-total-count"));
        if (found.length === 0 || !goesOn) return items;
      }
      throw new Error(`${name} has more than ${MAX_PAGES} pages of ${route}, which is more than Railyard reads.`);
    },
  };
}

/** A forge with a JSON API and bearer tokens. It finds its servers, and keeps each token to the one that it is for. */
export function defineRestForge(forge: RestForge): Forge {
  const { id, name, publicHost } = forge;
  const prefix = inCapitals(id);
  return {
    id,
    name,
    variables: [`${prefix}_HOST`, `${prefix}_TOKEN`, `${prefix}_TOKEN_*`],
    async recognise(address, { env }) {
      const named = placeOn(env[`${prefix}_HOST`] ?? "", address);
      // People name SSH aliases for their accounts, such as gitlab.com-work.
      const host = address.host.replace(/^(altssh|ssh|www)\./, "");
      const isPublic = host === publicHost || (!address.web && host.startsWith(`${publicHost}-`));
      return named ?? (isPublic ? { host: publicHost, path: address.path } : null);
    },
    async open({ host, path, server = `https://${host}` }, context) {
      return forge.open(apiOf(forge, { host, path, server }, context), { host, path, server });
    },
  };
}

/** For `catch`: gives `value` in place of an answer with one of these statuses. */
export const onStatus =
  <Value>(statuses: number[], value: Value) =>
  (error: ServiceFailure) => {
    if (error.rateLimited || !statuses.includes(error.status ?? 0)) throw error;
    return value;
  };
