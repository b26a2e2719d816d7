import { refuse } from "../errors.ts";
import type { Clock } from "../system/host.ts";
import { sha256Of } from "../text/digest.ts";
import { newSecret } from "./secret.ts";

const LIFE_MS = 5 * 60_000;
const MAX_FAILURES = 20;
const FAILURE_WINDOW_MS = 60_000;
const REMEDY = "Run `railyard open` for a new one.";

/** Sign-in codes. They are kept in memory only, so a restart voids them. */
export function makeLinks(clock: Clock) {
  const expiries = new Map<string, number>();
  let failures: number[] = [];

  return {
    create() {
      const now = Date.parse(clock.now());
      for (const [hash, expiry] of expiries) if (expiry <= now) expiries.delete(hash);
      const code = newSecret();
      expiries.set(sha256Of(code), now + LIFE_MS);
      return { code, expiresAt: new Date(now + LIFE_MS).toISOString() };
    },

    /** A good code passes whatever has failed before: behind a proxy, a stranger and the owner have one address. */
    redeem(code: string) {
      const now = Date.parse(clock.now());
      const hash = sha256Of(code);
      const expiry = expiries.get(hash) ?? now;
      expiries.delete(hash);
      if (now < expiry) return undefined;
      failures = failures.filter((at) => now - at < FAILURE_WINDOW_MS);
      if (failures.length >= MAX_FAILURES)
        return refuse("too_many_sign_ins", `Too many sign-ins have failed, and this link is not valid. ${REMEDY}`);
      failures.push(now);
      return refuse("invalid_sign_in_link", `This sign-in link has been used, has expired or is wrong. ${REMEDY}`);
    },
  };
}

export type Links = ReturnType<typeof makeLinks>;
