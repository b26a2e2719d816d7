import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { apiOf, errorFor, plan, toolsOf, USAGE, writers } from "./model-apis.ts";

/** For requests that offer no tools: titles, routers and the like. */
const ASIDE = {
  text: '{"title":"aside","complexity_reasoning":"none","complexity_score":1,"reasoning":"none","model_choice":"flash","next_speaker":"user"}',
};

/**
 * A loopback stand-in for four model APIs. Each request that offers tools takes the script's next step:
 * `{ write: { path, content } }` or `{ shell }` with the program's own tool, `{ tool, input, namespace }` for any
 * other, `{ reply }`, `{ text }`, `{ hang: true }`, or `{ error }`, which is "auth", "rate", "quota",
 * "server", "bad" or `{ status, headers, body }`. An error that comes last is repeated for every retry. A function makes
 * its step from the request's body, and is asked again if that step has `again`.
 */
export async function modelStandIn(script) {
  const steps = [...script];
  /** Those that were answered, and so paid for. */
  const requests = [];
  const received = [];
  let onHang;
  const hanging = new Promise((resolve) => (onHang = resolve));
  const tag = Math.random().toString(36).slice(2, 8);

  async function answer(request, response) {
    const json = (status, body, headers) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    const [path] = request.url.split("?");
    const api = apiOf(path);
    if (request.method === "GET" && path === "/v1/models") return json(200, { data: [{ id: "stand-in" }] });
    if (/count_tokens|countTokens/.test(path)) return json(200, { input_tokens: 1100, totalTokens: 1100 });
    if (!api || request.method !== "POST") return json(404, { error: { message: "No such route" } });

    const raw = await buffer(request);
    const body = JSON.parse(request.headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw);
    const tools = toolsOf(body);
    const entry = { api, url: request.url, headers: request.headers, body, tools: tools.map(({ name }) => name) };
    received.push(entry);
    const isAside = tools.length === 0 && !body.previous_response_id;
    const next = isAside ? ASIDE : steps.length === 1 && steps[0].error ? steps[0] : steps.shift();
    const step = typeof next === "function" ? next(body) : next;
    if (step?.again) steps.unshift(next);
    if (!step) return json(400, { error: { type: "invalid_request_error", message: "The script has run out" } });
    if (step.hang) return onHang();
    if (step.error) {
      const { status, body: refusal, headers } = errorFor(step.error, api);
      return json(status, refusal, headers);
    }

    const { whole, events } = writers[api](plan(step, api, tools), `${tag}_${requests.push(entry)}`, body);
    if (!body.stream && !path.includes(":stream")) return json(200, whole);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events)
      response.write(
        `${event.type ? `event: ${event.type}\n` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`,
      );
    return response.end();
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  // Codex tries a WebSocket first, and falls back to HTTP on this answer.
  server.on("upgrade", (_request, socket) =>
    socket.on("error", () => {}).end("HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  function stop() {
    server.closeAllConnections();
    server.close();
  }
  onTestFinished(stop);
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    received,
    unplayed: steps,
    /** Resolves when a request has met a `hang`. */
    hanging,
    stop,
    /** Every string that it was sent. */
    heard() {
      const strings = [];
      JSON.stringify(received, (_key, value) => (typeof value === "string" && strings.push(value), value));
      return strings.join("\n");
    },
    /** All that it has reported, in the ledger's terms. */
    tokens: () => ({
      inputTokens: USAGE.fresh * requests.length,
      outputTokens: USAGE.output * requests.length,
      cacheReadTokens: USAGE.cacheRead * requests.length,
      cacheWriteTokens: USAGE.cacheWrite * requests.filter(({ api }) => api === "anthropic").length,
    }),
  };
}
