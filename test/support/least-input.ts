import { z } from "zod";

/** The least input that a JSON Schema accepts. */
function leastOf(schema, root = schema) {
  if (schema.$ref) return leastOf(root.$defs[schema.$ref.split("/").at(-1)], root);
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return leastOf(choices[0], root);
  if (schema.enum) return schema.enum[0];
  if (schema.pattern === "^[0-9a-f]{64}$") return "0".repeat(64);
  if (schema.type === "object")
    return Object.fromEntries((schema.required ?? []).map((name) => [name, leastOf(schema.properties[name], root)]));
  if (schema.type === "array") return Array.from({ length: schema.minItems ?? 0 }, () => leastOf(schema.items, root));
  return { string: "x", integer: 1, number: 1, boolean: true }[[schema.type].flat()[0]];
}
export const leastInput = ({ input }) => leastOf(z.toJSONSchema(input, { io: "input" }));

export async function firstAnswer(result) {
  if (result instanceof Promise) return result;
  for await (const item of result) return item;
  return undefined;
}
