import type { Readable, Writable } from "node:stream";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { type McpOptions, mcpServer } from "./server.ts";

export type { Connection } from "./action.ts";

const MAX_MESSAGE_BYTES = 10 * 1024 * 1024;
/** It has no id, because the request was not read to its end. */
const TOO_LARGE = {
  jsonrpc: "2.0",
  error: { code: -32_600, message: "A message may be at most 10 MiB. Connect again, and send less at once." },
};

/** Serves one client on a pair of streams. The end of its input ends the calls that are under way. */
export const serveStreams = (input: Readable, output: Writable, options: McpOptions) =>
  serveStdio(() => mcpServer(options), {
    transport: new StdioServerTransport(input, output, { maxBufferSize: MAX_MESSAGE_BYTES }),
    // The SDK would only stop reading, and leave the client waiting.
    onerror({ message }) {
      if (message.includes(`${MAX_MESSAGE_BYTES} bytes`))
        output.end(`${JSON.stringify(TOO_LARGE)}\n`, () => input.destroy());
    },
  });
