import { type IncomingMessage, request as send } from "node:http";
import { json } from "node:stream/consumers";
import { type Api, methodsOver } from "@railyard/core/api";
import { type Exchange, overHttp } from "@railyard/http/client";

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

const exchange: Exchange = async (address, { body, ...request }) => {
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    // A connection of its own, so that none is reused just as the server closes it.
    send(address, { ...request, agent: false }, resolve)
      .on("error", reject)
      .end(body);
  });
  const status = answer.statusCode ?? 0;
  return {
    ok: status >= 200 && status < 300,
    status,
    get body() {
      return bodyOf(answer);
    },
    json: () => json(answer),
  };
};

/** A client of the data folder's own server. Loading Node's `fetch` would take half of a command's time. */
export const plainClient = (url: string, token: string): Api => methodsOver(overHttp({ url, token }, exchange));
