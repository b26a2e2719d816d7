import { z } from "zod";

export const jsonSchemaSchema = z.record(z.string(), z.unknown());

/** What a form is drawn from. It is null if JSON Schema cannot describe it. */
export function jsonSchemaOf(schema: z.ZodType | undefined): z.infer<typeof jsonSchemaSchema> | null {
  try {
    return schema ? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) : null;
  } catch {
    return null;
  }
}
