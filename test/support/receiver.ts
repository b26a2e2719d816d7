import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A service on loopback that keeps what it is sent. `answer` gives `[status, headers, body]`, or nothing to hang up. */
export async function receiver() {
  async function answer(request, response) {
    const body = await text(request);
    const one = { path: request.url, headers: request.headers, body, json: body && JSON.parse(body) };
    const [status, headers, reply] = it.answer(one) ?? [];
    it.requests.push({ ...one, status });
    if (status) response.writeHead(status, headers).end(reply);
    else response.destroy();
  }
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const it = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    answer: (_request) => [200],
    taken: () => it.requests.filter(({ status }) => status === 200),
  };
  return it;
}
