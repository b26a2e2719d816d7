import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Every answer reports the same usage. */
const USAGE = { input_tokens: 100, cache_read_input_tokens: 1000, cache_creation_input_tokens: 10, output_tokens: 20 };

function blockFor(step, id) {
  const tool = (name, input) => ({ type: "tool_use", id: `toolu_${id}`, name, input });
  if (step.write) return tool("Write", { file_path: step.write.path, content: step.write.content });
  if (step.shell) return tool("Bash", { command: step.shell });
  if (step.reply) return tool("StructuredOutput", step.reply);
  return { type: "text", text: step.text };
}

function eventsFor(block, id, model) {
  const isText = block.type === "text";
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], stop_reason: null };
  const delta = isText
    ? { type: "text_delta", text: block.text }
    : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
  return [
    { type: "message_start", message: { ...message, usage: { ...USAGE, output_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: isText ? { ...block, text: "" } : { ...block, input: {} } },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: isText ? "end_turn" : "tool_use" },
      usage: { output_tokens: USAGE.output_tokens },
    },
    { type: "message_stop" },
  ];
}

/**
 * A loopback stand-in for the Anthropic Messages API. Each request that offers tools takes the script's next step:
 * `{ write: { path, content } }`, `{ shell }`, `{ reply }`, `{ text }`, or `{ status }` for an error.
 */
export async function modelStandIn(script) {
  const steps = [...script];
  const requests = [];
  async function answer(request, response) {
    const refuse = (status, message) =>
      response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify({ type: "error", error: { type: "api_error", message } }));
    if (request.method !== "POST" || !request.url.split("?")[0].endsWith("/messages"))
      return refuse(404, "No such route");
    const body = await json(request);
    const step = body.tools?.length > 0 ? steps.shift() : { text: "An aside" };
    if (!step) return refuse(400, "The script has run out");
    if (step.status) return refuse(step.status, "Scripted error");
    const id = requests.push({ headers: request.headers, body });
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of eventsFor(blockFor(step, id), id, body.model))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    return response.end();
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    unplayed: steps,
    /** All that it has reported, in the ledger's terms. */
    tokens: () => ({
      inputTokens: USAGE.input_tokens * requests.length,
      outputTokens: USAGE.output_tokens * requests.length,
      cacheReadTokens: USAGE.cache_read_input_tokens * requests.length,
      cacheWriteTokens: USAGE.cache_creation_input_tokens * requests.length,
    }),
  };
}
