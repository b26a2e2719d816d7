import { dirname } from "node:path";
import type { Layout, Rule } from "./layout.ts";

const quoted = (path: string) => `"${path.replaceAll(/["\\]/g, "\\$&")}"`;
const below = (path: string) => `(subpath ${quoted(path)})`;

/** Seatbelt mounts nothing, so /tmp is the machine's, and a file that has a stand-in is only kept from being written. */
const SHARED = ["/private/tmp", "/private/var/tmp", "/private/var/folders", "/dev"];

function clauses({ path, access }: Rule) {
  if (access === "hidden") return [`(deny file-read-data file-write* ${below(path)})`];
  if (access === "write" || access === "scratch") return [`(allow file-read-data file-write* ${below(path)})`];
  return [`(allow file-read-data ${below(path)})`, `(deny file-write* ${below(path)})`];
}

const foldersAbove = (path: string): string[] => (path === "/" ? [] : [dirname(path), ...foldersAbove(dirname(path))]);

/** The last clause that matches decides. */
export function seatbeltProfile({ rules, sockets, network }: Pick<Layout, "rules" | "sockets" | "network">) {
  const writable = rules.filter(({ access }) => access === "write").map(({ path }) => path);
  const reachable = [...sockets.map(({ path }) => path), ...writable, "/private/var/run/mDNSResponder"];
  return [
    "(version 1)",
    "(allow default)",
    "(deny file-write*)",
    `(allow file-write* ${SHARED.map(below).join(" ")})`,
    ...rules.flatMap(clauses),
    // `getcwd` lists the folders above its own.
    ...[...new Set(writable.flatMap(foldersAbove))].map((path) => `(allow file-read-data (literal ${quoted(path)}))`),
    "(deny appleevent-send lsopen job-creation)",
    "(deny signal)",
    "(allow signal (target same-sandbox))",
    "(deny network-outbound)",
    `(allow network-outbound (remote ip "${network ? "*" : "localhost"}:*"))`,
    ...reachable.map((path) => `(allow network-outbound (remote unix-socket ${below(path)}))`),
  ].join("\n");
}
