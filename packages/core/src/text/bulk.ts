export const MAX_DEPTH = 64;
const MAX_ENTRIES = 100_000;
const MAX_VALUES = 1_000_000;

/**
 * What makes parsed data too much to work on, if anything does. Whatever walks it next would run out of stack, and a
 * schema out of memory while it lists a fault for each value. Data that holds itself counts as too deep.
 */
export function excessIn(data: unknown) {
  let values = 0;
  function visit(value: unknown, depth: number): string | undefined {
    if (typeof value !== "object" || value === null) return undefined;
    if (depth > MAX_DEPTH) return `nests more than ${MAX_DEPTH} levels deep`;
    const entries: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (entries.length > MAX_ENTRIES) return "has a list or an object of more than 100,000 entries";
    if ((values += entries.length) > MAX_VALUES) return "holds more than 1,000,000 values";
    for (const entry of entries) {
      const excess = visit(entry, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  }
  return visit(data, 1);
}
