import type { CallContext } from "railyard/plugin";
import { Failure } from "./failure.ts";
import { bodyOf, type Server } from "./server.ts";
import { type Completion, completionReader } from "./stream.ts";

const MAX_ANSWER_BYTES = 256_000_000;
/** The host ends a call that stays silent, and a local model can write one answer for many minutes. */
const SIGN_OF_LIFE_MS = 30_000;

/** No limit on output is sent, so an answer is cut short by a full context. LM Studio then says nothing at all. */
const isOutOfRoom = ({ text, calls, finishReason, usage }: Completion) =>
  calls.length === 0 && (finishReason === "length" || (text === "" && usage?.outputTokens === 0));

/** One request. A failure is part of the completion, which may have been paid for. */
export async function complete(server: Server, request: object, { signal, emit }: CallContext): Promise<Completion> {
  const reader = completionReader();
  const body = { ...request, stream: true, stream_options: { include_usage: true } };
  try {
    await server.ask({ path: "chat/completions", signal, body }, async (response) => {
      if (response.headers["content-type"]?.includes("application/json")) return reader.add(await bodyOf(response));
      let bytes = 0;
      let lastSign = Date.now();
      for await (const piece of response as AsyncIterable<Uint8Array>) {
        if ((bytes += piece.length) > MAX_ANSWER_BYTES)
          throw new Failure("error", "the answer does not end. Set a limit on output in the server.");
        reader.feed(piece);
        if (Date.now() - lastSign < SIGN_OF_LIFE_MS) continue;
        lastSign = Date.now();
        emit({ type: "notice", text: "The model is still answering." });
      }
      return undefined;
    });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { ...reader.finish(), failure: error };
  }
  const completion = reader.finish();
  if (completion.failure || !isOutOfRoom(completion)) return completion;
  return { ...completion, failure: new Failure("context_overflow", "the model ran out of room for its answer") };
}
