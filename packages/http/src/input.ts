import { type Operation, refuse } from "@railyard/core/api";
import type { HonoRequest } from "hono";
import { z } from "zod";
import { translate } from "./older-words.ts";
import { hasBody } from "./paths.ts";

const BODY_LIMIT = { bytes: 32 * 1024 * 1024, words: "32 MiB" };

/** A path or a query holds only text. What does not convert is left for validation to name. */
function convert(field: unknown, text: string): unknown {
  if (field instanceof z.ZodOptional || field instanceof z.ZodDefault) return convert(field.unwrap(), text);
  if (field instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (field instanceof z.ZodBoolean && (text === "true" || text === "false")) return text === "true";
  return text;
}

/** Hono's `bodyLimit` rebuilds a request of unknown length, which fails unless the Node adapter may replace `Request`. */
async function readText(request: HonoRequest, limit: typeof BODY_LIMIT) {
  const tooLarge = () => refuse("request_too_large", `This request may be at most ${limit.words}. Send less at once.`);
  if (Number(request.header("content-length")) > limit.bytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.raw.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > limit.bytes) throw tooLarge();
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export async function readBody(request: HonoRequest, limit = BODY_LIMIT): Promise<Record<string, unknown>> {
  const text = await readText(request, limit);
  try {
    return z.record(z.string(), z.unknown()).parse(text.trim() ? JSON.parse(text) : {});
  } catch {
    throw refuse("invalid_request", "The body is not a JSON object. Send one, or no body.");
  }
}

/** An operation's input, gathered from the body or the query, the path, and where a stream is being resumed. */
export async function inputOf(name: string, operation: Operation, request: HonoRequest) {
  const { shape } = operation.input;
  const lastEventId = operation.stream && "after" in shape ? request.header("last-event-id") : undefined;
  const texts: Record<string, string> = {
    ...(!hasBody(operation) && request.query()),
    ...request.param(),
    ...(lastEventId && { after: lastEventId }),
  };
  return {
    ...(hasBody(operation) && translate(name, await readBody(request))),
    ...Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, convert(shape[key], text)])),
  };
}
