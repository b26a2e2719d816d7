import { type Door, type Invoke, type Operation, refuse } from "@railyard/core";
import type { Handler } from "hono";
import type { Called } from "./callers.ts";
import { sendStream } from "./event-stream.ts";
import { inputOf } from "./input.ts";
import type { CountStream } from "./open-streams.ts";

export const revocation = () =>
  refuse("unauthorized", "The token or session has been revoked. Use another token, or sign in with `railyard open`.");

/** Answers one operation. Revoking the caller ends a stream, and lets any other call that has begun finish. */
export const operationRoute =
  (name: string, operation: Operation, invoke: Invoke, door: Door, countStream: CountStream): Handler<Called> =>
  async (context) => {
    const caller = context.get("caller");
    const left = new AbortController();
    context.req.raw.signal.addEventListener("abort", () => left.abort());
    let revoked = false;
    function watchCaller() {
      if (caller.kind === "owner") return () => {};
      return door.onRevoked(caller.id, () => {
        revoked = true;
        left.abort();
      });
    }

    const input = await inputOf(name, operation, context.req);
    // A body can be held back for as long as its sender likes.
    watchCaller()();
    if (revoked) throw revocation();
    if (operation.stream) countStream(caller.id, left.signal);
    const value = await invoke(name, input, caller, { signal: left.signal }).catch((error: unknown) => {
      left.abort();
      throw error;
    });
    if (!operation.stream) return context.json(value, operation.status ?? 200);

    async function* untilRevoked() {
      const unwatch = watchCaller();
      try {
        for await (const item of value as AsyncIterable<unknown>) if (!revoked) yield item;
      } finally {
        unwatch();
        left.abort();
      }
      if (revoked) throw revocation();
    }
    return sendStream(context, untilRevoked(), () => left.abort());
  };
