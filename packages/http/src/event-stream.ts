import { isRefusal, messageOf, refuse } from "@railyard/core/api";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";

const HEARTBEAT_MS = 15_000;

const idOf = (item: unknown) =>
  typeof item === "object" && item !== null && "id" in item && typeof item.id === "number"
    ? String(item.id)
    : undefined;

/** Sends items as server-sent events. A closing `end` or `error` event tells a finished stream from a broken connection. */
export function sendStream(context: Context, items: AsyncIterable<unknown>, onLeave: () => void) {
  const response = streamSSE(context, async (stream) => {
    stream.onAbort(onLeave);
    const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
    try {
      await stream.write(":\n\n");
      for await (const item of items) await stream.writeSSE({ id: idOf(item), data: JSON.stringify(item) });
      await stream.writeSSE({ event: "end", data: "{}" });
    } catch (error) {
      const refusal = isRefusal(error) ? error : refuse("internal_error", messageOf(error));
      await stream.writeSSE({ event: "error", data: JSON.stringify(refusal) });
    } finally {
      clearInterval(heartbeat);
    }
  });
  // A proxy that buffers or compresses would hold events back.
  response.headers.set("cache-control", "no-store, no-transform");
  response.headers.set("x-accel-buffering", "no");
  return response;
}
