import { isIPv6 } from "node:net";
import { refuse } from "@railyard/core";

const EVERY_INTERFACE = ["0.0.0.0", "::"];
const HOST_HEADER = /^([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?$/;

const bracketed = (host: string) => (isIPv6(host) ? `[${host}]` : host);

/** How this machine reaches a server that listens on `host`. */
export const reachedAt = (host: string) => (EVERY_INTERFACE.includes(host) ? "127.0.0.1" : bracketed(host));

export const isLoopbackAddress = (address: string) => /^(::1$|(::ffff:)?127\.)/.test(address);

/** A name as a browser would send it. One that could never match is refused, rather than left to fail every request. */
export function allowedHost(given: string) {
  const name = bracketed(given).toLowerCase();
  if (HOST_HEADER.test(name)) return name;
  throw refuse(
    "invalid_request",
    `"${given}" cannot be an allowed host. Give one name, without a scheme, a path or a wildcard, such as yard.example.com or yard.example.com:8443.`,
  );
}

/** The Host headers that name the server. A browser leaves out the ports 80 and 443. */
export const ownHosts = (host: string, port: number, allowed: string[]) =>
  new Set(
    [
      ...["localhost", "127.0.0.1", "[::1]", reachedAt(host), ...allowed].map((name) => `${name}:${port}`),
      ...allowed,
    ].flatMap((name) => [name.toLowerCase(), name.toLowerCase().replace(/:(80|443)$/, "")]),
  );
