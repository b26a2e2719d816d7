import { z } from "zod";

/** Programs that speak MCP on their standard input and output, by name. They inherit the agent's variables. */
export const mcpServersSchema = z.record(
  z.string().regex(/^[a-z][a-z0-9]{0,39}$/, "must be lower-case letters and digits"),
  z.strictObject({ command: z.string().min(1).max(4096), args: z.array(z.string().max(4096)).max(100).default([]) }),
);
export type McpServers = z.infer<typeof mcpServersSchema>;
