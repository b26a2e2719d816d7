import { refuse } from "../errors.ts";
import { type Tier, tiers } from "../operations/operation.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import { sha256Of } from "../text/digest.ts";
import type { Keyring } from "./keyring.ts";
import type { Links } from "./links.ts";
import type { accessOperations } from "./operations.ts";
import { newSecret } from "./secret.ts";
import { type Token, viewToken } from "./token.ts";

const noToken = () => refuse("token_not_found", "There is no token with that id. `railyard token list` shows them.");

function bearerToken(keyring: Keyring, tokenId: string) {
  const token = keyring.list().find(({ id, kind }) => id === tokenId && kind !== "session");
  if (!token) throw noToken();
  return token;
}

function tiersFor(kind: Token["kind"], wanted: Tier[]) {
  if (kind === "agent" && wanted.includes("admin"))
    throw refuse("invalid_request", "An agent's token cannot have the admin tier. Leave it out.");
  if (kind === "worker" && wanted.length > 0)
    throw refuse("invalid_request", "A worker's token has no tiers. Make another token for that.");
  return tiers.filter((tier) => wanted.includes(tier));
}

export function issueToken(keyring: Keyring, kind: Token["kind"], name: string, wanted: Tier[]) {
  // The prefix lets a scanner for leaked secrets know it.
  const secret = `railyard_${newSecret()}`;
  const token = keyring.add({ kind, name, tiers: tiersFor(kind, wanted), hash: sha256Of(secret), keyHash: null });
  return { ...viewToken(token), secret };
}

export const accessUseCases = (keyring: Keyring, links: Links): Handlers<typeof accessOperations> => ({
  listTokens: () => rule(() => ({ tokens: keyring.list().map(viewToken) })),

  createToken: ({ name, tiers: wanted, agent }) =>
    promised(async () => issueToken(keyring, agent ? "agent" : "token", name, wanted)),

  setTokenTiers: ({ tokenId, tiers: wanted }) =>
    promised(async () => {
      const token = bearerToken(keyring, tokenId);
      return viewToken(keyring.put({ ...token, tiers: tiersFor(token.kind, wanted) }));
    }),

  rotateToken: ({ tokenId }) =>
    promised(async () => {
      const old = bearerToken(keyring, tokenId);
      keyring.remove(tokenId);
      return issueToken(keyring, old.kind, old.name, old.tiers);
    }),

  revokeToken: ({ tokenId }) =>
    promised(async () => {
      if (!keyring.list().some(({ id }) => id === tokenId)) throw noToken();
      keyring.remove(tokenId);
      return { revoked: tokenId };
    }),

  createSignInLink: () =>
    rule(() => {
      const { code, expiresAt } = links.create();
      // A browser sends no fragment, so the code stays out of a proxy's log.
      return { path: `/sign-in#${code}`, expiresAt };
    }),
});
