import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * What the stand-ins for trackers share. `answer` gives `[status, json, headers]`. `trouble` may give another answer in its
 * place, "down" to hang up before it, or "lost" to hang up once it has succeeded.
 */
export async function issueService(answer) {
  async function serve(incoming, response) {
    const body = await text(incoming);
    const { pathname: path, searchParams: query } = new URL(incoming.url, it.url);
    const request = {
      method: incoming.method,
      path,
      query,
      headers: incoming.headers,
      json: body ? JSON.parse(body) : undefined,
    };
    const trouble = it.trouble(request);
    it.requests.push(request);
    if (trouble === "down") return void response.destroy();
    const [status, json, headers] = Array.isArray(trouble) ? trouble : answer(request);
    if (status < 300 && request.method !== "GET" && !path.includes("/search")) it.writes.push(request);
    if (trouble === "lost" && status < 300) return void response.destroy();
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(json && JSON.stringify(json));
  }
  const server = createServer((incoming, response) => void serve(incoming, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const it = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    writes: [],
    trouble: (_request) => undefined,
  };
  return it;
}
