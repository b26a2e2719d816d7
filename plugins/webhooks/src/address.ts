import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import type { ServiceError } from "railyard/plugin";
import type { Config } from "./config.ts";

/** Anything that is not plainly on the internet, also where it is an IPv4 address in IPv6's clothes. */
export const isPrivate = (address: string) => ipaddr.process(address).range() !== "unicast";

const refusal = (host: string): ServiceError =>
  Object.assign(new Error(`${host} is on this machine or in a private network. If that is meant, set allowPrivate.`), {
    kind: "final" as const,
  });

const hostOf = (url: string) => new URL(url).hostname.replace(/^\[|\]$/g, "");

const publicLookup: LookupFunction = (host, options, done) =>
  lookup(host, { ...options, all: true }, (error, all) => {
    const first = error ? undefined : all[0];
    if (!first) return done(error, "");
    if (all.some(({ address }) => isPrivate(address))) return done(refusal(host), "");
    return options.all ? done(null, all) : done(null, first.address, first.family);
  });

/** The addresses that are judged are the ones that are connected to, so a name cannot change its mind between the two. */
export function lookupFor({ url, allowPrivate }: Config) {
  if (allowPrivate) return undefined;
  const host = hostOf(url);
  if (isIP(host) && isPrivate(host)) throw refusal(host);
  return publicLookup;
}

/** A name that cannot be looked up just now is let through, since each try is judged again. */
export async function refusePrivate(config: Config) {
  const guarded = lookupFor(config);
  const error = guarded && (await new Promise<ServiceError | null>((done) => guarded(hostOf(config.url), {}, done)));
  if (error?.kind) throw error;
}
