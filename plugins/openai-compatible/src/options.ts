import { z } from "zod";

export const optionsSchema = z.strictObject({
  baseUrl: z
    .url({ protocol: /^https?$/, error: "must be an address such as http://localhost:11434/v1" })
    .regex(/^[^@?#]*$/, "must hold no password and no query. Name the key's variable in keyVariable")
    .optional(),
  keyVariable: z
    .string()
    .regex(/^[A-Za-z_]\w{0,199}$/, "must be the name of a variable, not the key")
    .optional(),
  contextTokens: z.int().min(2048).max(100_000_000).optional(),
});
export type Options = z.infer<typeof optionsSchema>;
