import { refuse } from "../errors.ts";
import { tiers } from "../operations/operation.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import { sha256Of } from "../text/digest.ts";
import type { Keyring } from "./keyring.ts";
import type { Links } from "./links.ts";
import type { accessOperations } from "./operations.ts";
import { newSecret } from "./secret.ts";
import { viewToken } from "./token.ts";

export const accessUseCases = (keyring: Keyring, links: Links): Handlers<typeof accessOperations> => ({
  listTokens: () => rule(() => ({ tokens: keyring.list().map(viewToken) })),

  createToken: ({ name, tiers: wanted }) =>
    promised(async () => {
      // The prefix lets a scanner for leaked secrets know it.
      const secret = `railyard_${newSecret()}`;
      const given = tiers.filter((tier) => wanted.includes(tier));
      const token = keyring.add({ kind: "token", name, tiers: given, hash: sha256Of(secret), keyHash: null });
      return { ...viewToken(token), secret };
    }),

  revokeToken: ({ tokenId }) =>
    promised(async () => {
      if (!keyring.list().some(({ id }) => id === tokenId))
        throw refuse("token_not_found", "There is no token with that id. `railyard token list` shows them.");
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
