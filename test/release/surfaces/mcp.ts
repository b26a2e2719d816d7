import { z } from "zod";
import { inputOf } from "../../../packages/http/src/mcp/action.ts";
import { shapeReader } from "./json-schema.ts";

/**
 * The `tools` as they are listed, and each action of the `groups` with its operation and the fields that it lets through.
 * The types of those are the operation's.
 */
export function mcpSurface(tools, groups) {
  const { shapeOf, types } = shapeReader();
  const entries = {};
  for (const { name: tool, inputSchema } of tools) {
    entries[tool] = { takes: shapeOf(inputSchema, "takes") };
    for (const [name, action] of Object.entries(groups[tool]?.actions ?? {})) {
      const { properties, required } = z.toJSONSchema(inputOf(action), { io: "input", unrepresentable: "any" });
      const untyped = Object.fromEntries(Object.keys(properties).map((field) => [field, {}]));
      const takes = shapeOf({ type: "object", properties: untyped, required }, "takes");
      entries[`${tool} ${name}`] = { operation: action.name, takes };
    }
  }
  return { entries, types };
}
