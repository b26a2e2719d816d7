import { PassThrough } from "node:stream";
import { type AnyMessage, methods, type Stream } from "@agentclientprotocol/sdk";
import type { CallContext, CallRequest } from "railyard/plugin";
import { z } from "zod";
import type { Options } from "./options.ts";

/** How long an agent has to leave by itself once its input is closed. Some never do. */
const GRACE_MS = 1000;

export type Exit = Awaited<ReturnType<CallContext["spawn"]>>;

const envelope = z.looseObject({ jsonrpc: z.literal("2.0") });

function messageIn(line: string) {
  try {
    return envelope.safeParse(JSON.parse(line)).data as AnyMessage | undefined;
  } catch {
    return undefined;
  }
}

/**
 * Starts the agent through the host, as a stream of messages for the SDK. Lines that are not JSON-RPC are dropped.
 * Updates go to `onUpdate` instead, because the SDK prints an error for each kind that it does not know.
 */
export function startAgent(
  { options, env }: CallRequest<Options>,
  context: CallContext,
  onUpdate: (params: unknown) => void,
) {
  const stdin = new PassThrough({ encoding: "utf8" });
  const ending = new AbortController();
  let inbox: ReadableStreamDefaultController<AnyMessage> | undefined;
  const stream: Stream = {
    readable: new ReadableStream({
      start: (controller) => void (inbox = controller),
      cancel: () => void (inbox = undefined),
    }),
    writable: new WritableStream({
      write(message) {
        if (stdin.writable) stdin.write(`${JSON.stringify(message)}\n`);
      },
    }),
  };
  stdin.on("error", () => {});

  const exited = context.spawn({
    command: options.command ?? "",
    args: options.args ?? [],
    env,
    stdin,
    signal: ending.signal,
    onLine(line) {
      const message = messageIn(line);
      if (!message) return;
      if ("method" in message && message.method === methods.client.session.update) onUpdate(message.params);
      else inbox?.enqueue(message);
    },
  });
  const hangUp = () => inbox?.close();
  exited.then(hangUp, hangUp);

  return {
    stream,
    /** Rejects if the call was aborted. */
    async stop(): Promise<Exit> {
      stdin.end();
      const timer = setTimeout(() => ending.abort(), GRACE_MS);
      return exited.finally(() => clearTimeout(timer));
    },
  };
}
