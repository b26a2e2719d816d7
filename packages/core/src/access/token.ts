import { z } from "zod";
import { type Caller, tiers } from "../operations/operation.ts";

export const tokenViewSchema = z
  .object({
    id: z.string(),
    /** A session is what a browser gets for a sign-in link. Whoever has an agent's token is an agent, on every surface. */
    kind: z.enum(["token", "agent", "worker", "session"]),
    name: z.string(),
    tiers: z.array(z.enum(tiers)),
    createdAt: z.string(),
    lastUsedAt: z.string().nullable(),
  })
  .meta({ id: "Token" });
export type TokenView = z.infer<typeof tokenViewSchema>;

export interface Token extends TokenView {
  /** Of the bearer secret, or of a session's cookie. */
  hash: string;
  /** Of the key that must come with a session's cookie. */
  keyHash: string | null;
}

/** Whom a request comes from. */
export type Identity = Pick<TokenView, "id" | "name" | "tiers"> & Pick<Caller, "agent" | "worker">;

const SESSION_IDLE_MS = 30 * 24 * 3_600_000;

export const hasExpired = ({ kind, createdAt, lastUsedAt }: TokenView, now: string) =>
  kind === "session" && Date.parse(now) - Date.parse(lastUsedAt ?? createdAt) >= SESSION_IDLE_MS;

export const viewToken = ({ hash: _hash, keyHash: _keyHash, ...view }: Token): TokenView => view;
