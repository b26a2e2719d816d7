import { z } from "zod";
import { billings } from "../pricing/call.ts";

export const MAX_WORKERS = 100;

export const labelSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9._-]{0,39}$/, "must be up to 40 lower-case letters, digits, dots, - and _");

/** What a worker says of itself when it joins. */
export const offerSchema = z.object({
  version: z.string().max(100),
  /** Tells one data folder from another, and so whether it still has its worktrees. */
  folder: z.string().max(100),
  /** How many runs it takes at once. */
  slots: z.int().min(1).max(256),
  labels: z.array(labelSchema).max(50),
  /** `ready` is without a launch's options, which some providers need. */
  providers: z.array(z.object({ id: z.string().max(100), ready: z.boolean(), billing: z.enum(billings) })).max(100),
  /** The kinds of step that its plugins give. */
  steps: z.array(z.string().max(100)).max(1000),
  sandbox: z.boolean(),
});
export type Offer = z.infer<typeof offerSchema>;

/** A worker is whoever has the worker token of its name, and is gone with that token. */
export interface Worker {
  name: string;
  tokenId: string;
  /** It is given no further runs. */
  draining: boolean;
  /** Of the one process that may speak for it. Null until it has joined, as is `offer`. */
  session: string | null;
  offer: Offer | null;
}

/** `away` keeps its runs, and those of a `lost` one may move. */
export const presences = ["online", "away", "lost"] as const;
export type Presence = (typeof presences)[number];
