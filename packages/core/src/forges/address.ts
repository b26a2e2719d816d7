import type { ForgeAddress, ForgeRepository } from "./forge.ts";

/** The host and path in a remote's address, without any credentials. Null for a folder. */
export function parseRemote(url: string): ForgeAddress | null {
  const [, scheme, host, port = "", path] =
    /^(https?|ssh|git):\/\/(?:[^/]*@)?([^/:@]+)(:\d+)?\/(.+)$/.exec(url) ??
    /^()(?:[^/@:]+@)?([^/:@]+)():(?!\/\/)(.+)$/.exec(url) ??
    [];
  if (!host || !path) return null;
  const web = scheme === "http" || scheme === "https" ? scheme : null;
  // The port for SSH says nothing about where the API is.
  const served = web && port !== (web === "http" ? ":80" : ":443") ? host + port : host;
  return { host: served.toLowerCase(), path: path.replace(/^\/+|(\.git)?\/*$/g, ""), web };
}

const SERVER = /^(?:(https?):\/\/)?([a-z\d][a-z\d.-]*)(:\d{1,5})?((?:\/[\w~-][\w.~-]*)*)\/?$/i;

/** A forge's server as a person names it: a host, or the address of its front page. It is HTTPS unless that says otherwise. */
export function parseServer(text: string) {
  const [, written = "https", name, given = "", folder = ""] = SERVER.exec(text.trim()) ?? [];
  if (!name) return null;
  const [scheme, hostname] = [written.toLowerCase(), name.toLowerCase()];
  const host = given === (scheme === "http" ? ":80" : ":443") ? hostname : hostname + given;
  return { url: `${scheme}://${host}${folder}`, host, hostname, folder };
}

/** Where a remote's repository is on that server, or null if it is elsewhere. Over SSH, a path lacks the server's folder. */
export function placeOn(named: string, { host, path, web }: ForgeAddress): ForgeRepository | null {
  const server = parseServer(named);
  if (!server || host !== (web ? server.host : server.hostname)) return null;
  const folder = web ? server.folder : "";
  if (!`/${path}`.startsWith(`${folder}/`)) return null;
  return { host: server.host, path: path.slice(folder.length), server: server.url };
}

/** An entry of `forgeHosts`: `FORGE:SERVER`, or `FORGE:ALIAS=SERVER` for a remote that calls the server something else. */
export function parseForgeHost(entry: string) {
  const [, forge, alias, named = ""] = /^([a-z][a-z\d-]*):(?:([\w.-]+)=)?(?!\/)(.+)$/.exec(entry) ?? [];
  const server = parseServer(named);
  if (!forge || !server) return null;
  const place = (address: ForgeAddress) =>
    address.host === alias?.toLowerCase()
      ? { host: server.host, path: address.path, server: server.url }
      : placeOn(server.url, address);
  return { forge, place };
}

export const sameRepository = (a: string | null, b: string) => a?.toLowerCase() === b.toLowerCase();
