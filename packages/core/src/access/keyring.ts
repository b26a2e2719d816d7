import { event } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import { hasExpired, type Token } from "./token.ts";

/** The stored time of a token's last use may be this far behind. */
const SAVE_USE_EVERY_MS = 10 * 60_000;

/** The stored tokens and sessions, and when each was last used. */
export function makeKeyring({ store, clock, ids, logger }: Pick<Ports, "store" | "clock" | "ids" | "logger">) {
  const uses = new Map<string, { at: string; savedAt: string }>();
  const current = (token: Token): Token => ({ ...token, lastUsedAt: uses.get(token.id)?.at ?? token.lastUsedAt });
  const all = () => store.read.tokens.all().map(current);
  const updated = (tokenId: string) => event("token.updated", clock.now(), { projectId: null }, { tokenId });

  function save(tokens: Token[]) {
    try {
      store.write((tx) => tokens.forEach((token) => tx.tokens.put(token)));
    } catch (error) {
      // A full disk must not lock out the person who has come to clear it.
      logger.error("The time of a token's last use could not be stored", error);
    }
  }

  function remove(id: string) {
    store.write((tx) => {
      tx.tokens.remove(id);
      tx.events.append(updated(id));
    });
    uses.delete(id);
  }

  function put(token: Token) {
    store.write((tx) => {
      tx.tokens.put(token);
      tx.events.append(updated(token.id));
    });
    return token;
  }

  return {
    put,
    remove,
    list: () => all().filter((token) => !hasExpired(token, clock.now())),

    find(kind: Token["kind"], hash: string) {
      const stored = store.read.tokens.withHash(hash);
      const token = stored && current(stored);
      return token?.kind === kind && !hasExpired(token, clock.now()) ? token : undefined;
    },

    add(fields: Omit<Token, "id" | "createdAt" | "lastUsedAt">): Token {
      const now = clock.now();
      for (const token of all()) if (hasExpired(token, now)) remove(token.id);
      return put({ ...fields, id: ids.next("tok"), createdAt: now, lastUsedAt: null });
    },

    noteUse(token: Token) {
      const at = clock.now();
      const savedAt = uses.get(token.id)?.savedAt;
      const isFresh = savedAt !== undefined && Date.parse(at) - Date.parse(savedAt) < SAVE_USE_EVERY_MS;
      uses.set(token.id, { at, savedAt: isFresh ? savedAt : at });
      if (!isFresh) save([current(token)]);
    },

    saveUses() {
      if (uses.size > 0) save(all().filter(({ id }) => uses.has(id)));
    },
  };
}

export type Keyring = ReturnType<typeof makeKeyring>;
