import { clipMiddle } from "./clip.ts";
import type { Message } from "./messages.ts";

/** On the low side for code and English, so that the estimate errs towards trimming. */
const BYTES_PER_TOKEN = 3;
/** The rest is for the answer. */
const SHARE_OF_CONTEXT = 0.75;
const MIN_RESULT_CHARACTERS = 200;

export const sizeOf = (values: readonly unknown[]) =>
  values.reduce<number>((bytes, value) => bytes + Buffer.byteLength(JSON.stringify(value)), 0);

/** Bytes for the messages. A prompt that fills the estimate still gets room to work: the server has the last word. */
export function roomFor(contextTokens: number, overhead: number, prompt: Message) {
  const room = contextTokens * BYTES_PER_TOKEN * SHARE_OF_CONTEXT;
  return Math.max(room - overhead, sizeOf([prompt]) + room / 4);
}

/** Cuts a list before each message that passes the test. */
function split(messages: readonly Message[], begins: (message: Message) => boolean) {
  const groups: Message[][] = [];
  for (const message of messages) {
    if (begins(message) || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(message);
  }
  return groups;
}

const exchangesOf = (turn: readonly Message[]) =>
  split(turn, ({ role }) => role !== "tool").filter((group) => group.at(-1)?.role === "tool");

/**
 * Fits a conversation into `limit` bytes, as far as can be. Earlier turns lose their tool exchanges and then go whole;
 * then this turn loses its own, oldest first. Its prompt stays, and so does its last exchange, with shorter results.
 * So do the `asides`: what a person has said in the course of this turn.
 */
export function trim(messages: readonly Message[], limit: number, asides: readonly Message[] = []): Message[] {
  const turns = split(messages, (message) => message.role === "user" && !asides.includes(message));
  const exchanges = exchangesOf(turns.pop() ?? []);
  const last = exchanges.pop() ?? [];
  const kept = new Set(messages);
  let size = sizeOf(messages);
  for (const group of [...turns.flatMap(exchangesOf), ...turns, ...exchanges]) {
    if (size <= limit) break;
    size -= sizeOf(group.filter((message) => kept.delete(message)));
  }

  let trimmed = [...kept];
  const results = new Set(last.filter(({ role }) => role === "tool"));
  let characters = Math.max(0, ...[...results].map(({ content }) => content.length));
  while (sizeOf(trimmed) > limit && characters > MIN_RESULT_CHARACTERS) {
    characters = Math.max(Math.floor(characters * 0.7), MIN_RESULT_CHARACTERS);
    trimmed = [...kept].map((one) =>
      results.has(one) ? { ...one, content: clipMiddle(one.content, characters) } : one,
    );
  }
  return trimmed;
}
