import { linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import type { Api } from "@railyard/core/api";
import { filesOf } from "@railyard/server/home";

/** The id and the secret of the token with which `railyard mcp` calls. They outlast its revocation, so that it holds. */
function readCredential(home: string) {
  try {
    const [id = "", secret = ""] = readFileSync(filesOf(home).mcpToken, "utf8").trim().split(" ");
    return { id, secret };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

function write(home: string, { id, secret }: { id: string; secret: string }, place: typeof renameSync) {
  const file = filesOf(home).mcpToken;
  const draft = `${file}.${process.pid}`;
  try {
    writeFileSync(draft, `${id} ${secret}\n`, { mode: 0o600, flush: true });
    place(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

const create = (api: Api) => api.createToken({ name: "railyard mcp", tiers: ["read", "write"], agent: true });

/** Made on first use. Of two that make it at once, one gives its own up. */
export async function credentialOf(api: Api, home: string) {
  const known = readCredential(home);
  if (known) return known;
  const made = await create(api);
  try {
    write(home, made, linkSync);
    return made;
  } catch (error) {
    await api.revokeToken({ tokenId: made.id });
    const winner = readCredential(home);
    if (!winner) throw error;
    return winner;
  }
}

/** Undefined once it has been revoked. */
export async function tokenOf(api: Api, home: string) {
  const { id } = await credentialOf(api, home);
  return (await api.listTokens()).tokens.find((token) => token.id === id);
}

/** A new secret with the same tiers, or after a revocation with the usual ones. */
export async function rotateCredential(api: Api, home: string) {
  const old = await tokenOf(api, home);
  const { secret, ...token } = await (old ? api.rotateToken({ tokenId: old.id }) : create(api));
  write(home, { id: token.id, secret }, renameSync);
  return token;
}
