import type { z } from "zod";

const [MOST_TEXTS, MOST_CHARACTERS] = [256, 1024 * 1024];

/**
 * Reads stored JSON through a schema. The same texts are read again at every decision, so what the schema made of the
 * latest ones is remembered. It is remembered as text, so that each reader gets a value of its own.
 */
export function validated<Value>(schema: z.ZodType<Value>) {
  const known = new Map<string, string>();
  let characters = 0;
  return (stored: string): Value => {
    const checked = known.get(stored);
    if (checked !== undefined) return JSON.parse(checked) as Value;
    const value = schema.parse(JSON.parse(stored));
    if (stored.length > MOST_CHARACTERS) return value;
    characters += stored.length;
    if (characters > MOST_CHARACTERS || known.size >= MOST_TEXTS) {
      known.clear();
      characters = stored.length;
    }
    const text = JSON.stringify(value);
    known.set(stored, text === stored ? stored : text);
    return value;
  };
}
