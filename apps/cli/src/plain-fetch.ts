import { type IncomingMessage, request as send } from "node:http";

/** Not `Readable.toWeb`, which can throw where nothing catches it if a piece arrives just after a cancel. */
function bodyOf(answer: IncomingMessage) {
  const pieces: AsyncIterator<Uint8Array> = answer[Symbol.asyncIterator]();
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await pieces.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => void answer.destroy(),
  });
}

/** A `fetch` for the data folder's own server. Node's compiles an HTTP parser first, which takes a third of a command's time. */
export async function plainFetch(request: Request) {
  const body = request.body ? Buffer.from(await request.arrayBuffer()) : undefined;
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    const { method, signal } = request;
    // A connection of its own, so that none is reused just as the server closes it.
    send(request.url, { method, signal, headers: Object.fromEntries(request.headers), agent: false }, resolve)
      .on("error", reject)
      // This holds on to the request, whose signal stops following the caller's once it has been collected.
      .on("close", () => request)
      .end(body);
  });
  return new Response(bodyOf(answer), { status: answer.statusCode });
}
