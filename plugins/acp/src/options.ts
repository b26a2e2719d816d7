import { z } from "zod";

const word = z.string().trim().min(1).max(200);

export const optionsSchema = z.strictObject({
  command: z
    .string()
    .max(4096)
    .regex(/^(\/.+|[^/]+)$/, "must be a program on the PATH, or an absolute path")
    .optional(),
  args: z.array(z.string().max(4096)).max(100).optional(),
  variables: z
    .array(z.string().regex(/^[A-Za-z_]\w*\*?$/, "must be the name of a variable, not its value"))
    .max(100)
    .optional(),
  state: z
    .array(z.string().regex(/^~?\/./, "must begin with / or ~/"))
    .max(100)
    .optional(),
  writerMode: word.optional(),
  readerMode: word.optional(),
  authMethod: word.optional(),
  billing: z.enum(["api", "subscription", "free"]).optional(),
});
export type Options = z.infer<typeof optionsSchema>;
