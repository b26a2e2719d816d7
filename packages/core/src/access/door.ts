import { refuse } from "../errors.ts";
import { tiers } from "../operations/operation.ts";
import type { Store } from "../storage/store.ts";
import { sha256Of } from "../text/digest.ts";
import { browserName } from "./browser-name.ts";
import type { Keyring } from "./keyring.ts";
import type { Links } from "./links.ts";
import { newSecret } from "./secret.ts";
import type { Identity, Token } from "./token.ts";

/** A browser's two secrets. Every server on its host name gets the cookie, and only this one's pages have the key. */
export interface SessionSecrets {
  cookie: string;
  key: string;
}

/** What comes before `invoke`: finding out who calls. These are no operations, because they have no caller yet. */
export function makeDoor(store: Store, keyring: Keyring, links: Links) {
  let closed = false;

  function find(kind: Token["kind"], secret: string) {
    if (closed) throw refuse("runtime_shutting_down", "Railyard is shutting down. Try again in a moment.");
    return keyring.find(kind, sha256Of(secret));
  }

  function admit(token: Token): Identity {
    keyring.noteUse(token);
    return {
      id: token.id,
      name: token.name,
      tiers: token.tiers,
      ...(token.kind === "agent" && { agent: { name: token.name } }),
      ...(token.kind === "worker" && { worker: token.name }),
    };
  }

  return {
    byToken(secret: string) {
      const token = find("token", secret) ?? find("agent", secret) ?? find("worker", secret);
      return token && admit(token);
    },

    bySession({ cookie, key }: SessionSecrets) {
      const session = find("session", cookie);
      return session?.keyHash === sha256Of(key) ? admit(session) : undefined;
    },

    /** Uses up the code, or throws a refusal. `held` is what the browser has from an earlier sign-in, or empty. */
    signIn(code: string, userAgent: string, held: SessionSecrets): SessionSecrets {
      const earlier = find("session", held.cookie);
      const refusal = links.redeem(code);
      if (refusal) throw refusal;
      // The browser's other tabs go on working.
      if (earlier?.keyHash === sha256Of(held.key)) return held;
      // Its cookie is about to be overwritten, so it would only clutter the list.
      if (earlier) keyring.remove(earlier.id);
      const [cookie, key] = [newSecret(), newSecret()];
      const name = browserName(userAgent);
      keyring.add({ kind: "session", name, tiers: [...tiers], hash: sha256Of(cookie), keyHash: sha256Of(key) });
      return { cookie, key };
    },

    signOut: (sessionId: string) => keyring.remove(sessionId),

    /** Calls back when a token or a session is revoked, or at once if it has been. Returns a function that unsubscribes. */
    onRevoked(id: string, listener: () => void) {
      const look = () => {
        if (!closed && !store.read.tokens.get(id)) listener();
      };
      look();
      return store.onEvents((events) => {
        if (events.some(({ type }) => type === "token.updated")) look();
      });
    },

    close() {
      closed = true;
      keyring.saveUses();
    },
  };
}

export type Door = ReturnType<typeof makeDoor>;
