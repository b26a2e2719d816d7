import { z } from "zod";

export const amount = z.int().min(0).catch(0);
export const optionalText = z.string().optional().catch(undefined);

/** Undefined for text of another shape. Such a line stays in the call's raw output. */
export function parseJson<Value>(schema: z.ZodType<Value>, text: string) {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
