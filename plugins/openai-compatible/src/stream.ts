import { randomBytes } from "node:crypto";
import { createParser } from "eventsource-parser";
import type { Usage } from "railyard/plugin";
import { z } from "zod";
import { errorIn, Failure, refusal } from "./failure.ts";
import { parseJson } from "./json.ts";
import type { ToolCall } from "./messages.ts";

export interface Completion {
  text: string;
  calls: ToolCall[];
  finishReason?: string;
  usage?: Usage;
  model?: string;
  failure?: Failure;
}

const tokens = z.int().min(0);
const callPiece = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
});
const delta = z.object({ content: z.string().nullish(), tool_calls: z.array(callPiece).nullish() }).nullish();
const chunkSchema = z.object({
  model: z.string().nullish(),
  choices: z.array(z.object({ delta, message: delta, finish_reason: z.string().nullish() })).nullish(),
  usage: z
    .object({
      prompt_tokens: tokens,
      completion_tokens: tokens,
      prompt_tokens_details: z.object({ cached_tokens: tokens.nullish() }).nullish(),
    })
    .nullish()
    .catch(undefined),
});

/** Puts a chat completion together from its event stream, however that is chunked. */
export function completionReader() {
  const completion: Completion = { text: "", calls: [] };
  const byIndex = new Map<number, ToolCall>();
  let done = false;

  function addPiece({ index, id, function: piece }: z.infer<typeof callPiece>) {
    let call = byIndex.get(index ?? 0);
    // Ollama has left the index out, and has given every call the index 0.
    const follows = (earlier: ToolCall) =>
      id ? id !== earlier.id : parseJson(earlier.function.arguments) !== undefined;
    if (!call || (piece?.name && call.function.name && follows(call))) {
      call = { id: id || randomBytes(8).toString("hex"), type: "function", function: { name: "", arguments: "" } };
      byIndex.set(index ?? 0, call);
      completion.calls.push(call);
    }
    call.function.name ||= piece?.name ?? "";
    const more = piece?.arguments ?? "";
    call.function.arguments += typeof more === "string" ? more : JSON.stringify(more);
  }

  function add(value: unknown) {
    if (errorIn(value)) completion.failure ??= refusal({ status: 200, body: value }, 0);
    const { model, choices, usage } = chunkSchema.safeParse(value).data ?? {};
    if (model) completion.model = model;
    if (usage && usage.prompt_tokens + usage.completion_tokens > 0) {
      const cached = Math.min(usage.prompt_tokens_details?.cached_tokens ?? 0, usage.prompt_tokens);
      completion.usage = {
        inputTokens: usage.prompt_tokens - cached,
        outputTokens: usage.completion_tokens,
        cacheReadTokens: cached,
        cacheWriteTokens: 0,
      };
    }
    const [choice] = choices ?? [];
    const said = choice?.delta ?? choice?.message;
    completion.text += said?.content ?? "";
    said?.tool_calls?.forEach(addPiece);
    if (choice?.finish_reason) completion.finishReason = choice.finish_reason;
  }

  const parser = createParser({
    onEvent({ data }) {
      const whole = parseJson(data);
      if (whole !== undefined) return add(whole);
      // A cut line runs into the event that follows it.
      for (const line of data.split("\n")) {
        if (line.trim() === "[DONE]") done = true;
        else add(parseJson(line));
      }
      return undefined;
    },
    // Some releases of llama.cpp send an error in a field of that name.
    onError: ({ field, value = "" }) => field === "error" && add({ error: parseJson(value) }),
  });
  const decoder = new TextDecoder();

  return {
    feed: (bytes: Uint8Array) => parser.feed(decoder.decode(bytes, { stream: true })),
    /** For an answer that is not streamed. */
    add,
    finish(): Completion {
      parser.feed("\n\n");
      if (!done && !completion.finishReason)
        completion.failure ??= new Failure("outage", "the answer broke off before its end");
      return completion;
    },
  };
}
