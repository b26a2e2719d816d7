import { z } from "zod";

/** Dollars for a million tokens. */
const rate = z.number().min(0).max(100_000);

/** Without a rate of their own, cache reads and writes cost what input does. */
const rates = { input: rate, output: rate, cacheRead: rate.optional(), cacheWrite: rate.optional() };

export const priceSchema = z.strictObject({
  /** A model's exact id, or a pattern in which `*` matches anything. */
  model: z.string().min(1).max(200),
  ...rates,
  /** For the whole of a request whose input, cached or not, is above this many tokens. */
  longContext: z.strictObject({ above: z.int().positive(), ...rates }).optional(),
  /** The first day, in UTC, on which it applies. Without it, it always has. */
  from: z.iso.date().optional(),
  /** The day on which it was last compared with its source. */
  reviewed: z.iso.date().optional(),
});
export type Price = z.infer<typeof priceSchema>;
