import type { Caller } from "../operations/operation.ts";
import type { McpServers } from "../providers/mcp.ts";

/** Railyard's own MCP tools, for an agent that Railyard has started. It needs no port. */
export interface Toolbox {
  /** Makes a credential that acts as this caller until `close`, and rejects if the tools cannot be served. */
  open(caller: Caller): Promise<{
    /** The program that a provider starts. No secret is in its arguments. */
    server: McpServers[string];
    /** What that program must reach in a sandbox. */
    sockets: string[];
    readable: string[];
    /** Ends the connections and the calls that are under way, and leaves no file. */
    close(): Promise<void>;
  }>;
}
