import type { Api } from "@railyard/core/api";
import { openInBrowser } from "./browser.ts";
import { print, printJson } from "./output.ts";

/** Prints a fresh link to the server at `base`, and opens it if asked. */
export async function offerSignIn(api: Api, base: string, { open, json }: { open: boolean; json?: boolean }) {
  const { path, expiresAt } = await api.createSignInLink();
  const url = base + path;
  if (json) printJson({ url, expiresAt });
  else print(`Sign in with this link, which works once, within five minutes:\n\n  ${url}\n`);
  if (open) openInBrowser(url);
}
