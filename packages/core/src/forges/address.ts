import type { ForgeRepository } from "./forge.ts";

/** The host and path in a remote's address, without any credentials. Null for a folder. */
export function parseRemote(url: string): ForgeRepository | null {
  const [, scheme, host, port = "", path] =
    /^(https?|ssh|git):\/\/(?:[^/]*@)?([^/:@]+)(:\d+)?\/(.+)$/.exec(url) ??
    /^()(?:[^/@:]+@)?([^/:@]+)():(?!\/\/)(.+)$/.exec(url) ??
    [];
  if (!host || !path) return null;
  // The port for SSH says nothing about where the API is.
  const served = scheme?.startsWith("http") ? host + port : host;
  return { host: served.toLowerCase(), path: path.replace(/^\/+|(\.git)?\/*$/g, "") };
}

export const sameRepository = (a: string | null, b: string) => a?.toLowerCase() === b.toLowerCase();
