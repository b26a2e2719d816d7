import { type CallToolResult, Server } from "@modelcontextprotocol/server";
import { refuse } from "@railyard/core/api";
import { type Call, type Connection, type Fields, tierOf } from "./action.ts";
import { answer, refusalAnswer } from "./answer.ts";
import { catalogue, singles } from "./catalogue.ts";
import { findAction } from "./groups.ts";
import { INSTRUCTIONS } from "./guide.ts";
import { operate } from "./operate.ts";

export interface McpOptions {
  version: string;
  inMission: boolean;
  /** Asked for each tool call, so that it has the caller's tiers as they are then. */
  connect(): Promise<Connection>;
}

async function callTool(tool: string, { part: given, ...fields }: Fields, call: Call, inMission: boolean) {
  const part = given === null || given === "" ? undefined : given;
  if (part !== undefined && typeof part !== "string") throw refuse("invalid_request", 'Take "part" from "more".');
  const single = singles.get(tool);
  if (single) return answer(await single.answer(fields, call), call.caller, { part, reads: true });
  const { action: name, ...input } = fields;
  const action = findAction(tool, name, inMission);
  const reads = tierOf(action) === "read";
  if (part !== undefined && !reads)
    throw refuse("invalid_request", 'Only a reading action takes "part", because this one would be done again.');
  return answer(await operate(action, input, call), call.caller, { part, reads });
}

/** The MCP face of the operations. It holds no rule of its own, so it leaves validation to them, and not to the SDK. */
export function mcpServer(options: McpOptions, signal?: AbortSignal) {
  const { version, inMission } = options;
  const server = new Server({ name: "railyard", version }, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler("tools/list", () => ({ tools: catalogue(inMission) }));
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }): Promise<CallToolResult> => {
    const progressToken = params._meta?.progressToken;
    let steps = 0;
    function progress() {
      if (progressToken === undefined) return;
      mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress: ++steps } }).catch(() => {});
    }
    try {
      const ended = signal ? AbortSignal.any([signal, mcpReq.signal]) : mcpReq.signal;
      const call = { ...(await options.connect()), signal: ended, progress };
      return await callTool(params.name, params.arguments ?? {}, call, inMission);
    } catch (error) {
      return refusalAnswer(error);
    }
  });
  return server;
}
