import { excessIn } from "../text/bulk.ts";

const MAX_CANDIDATES = 20;

function isEscaped(text: string, index: number) {
  let backslashes = 0;
  while (text[index - 1 - backslashes] === "\\") backslashes++;
  return backslashes % 2 === 1;
}

/** Where the object that closes at `end` opens, or -1. Reading backwards keeps braces in the prose before it out of the way. */
function openingOf(text: string, end: number) {
  let depth = 0;
  let inString = false;
  for (let index = end; index >= 0; index--) {
    const character = text[index];
    if (character === '"' && !isEscaped(text, index)) inString = !inString;
    else if (!inString && character === "}") depth++;
    else if (!inString && character === "{" && --depth === 0) return index;
  }
  return -1;
}

/** One that is too much to store counts as none, so that it is asked for again. */
export const storableReply = (reply: unknown) => (excessIn(reply) ? undefined : reply);

/** The last JSON object in a reply: bare, in a code fence, or amid prose. */
export function lastJsonObject(text: string): unknown {
  let end = text.length;
  for (let tries = 0; tries < MAX_CANDIDATES && end > 0; tries++) {
    end = text.lastIndexOf("}", end - 1);
    const start = openingOf(text, end);
    if (start < 0) continue;
    try {
      return storableReply(JSON.parse(text.slice(start, end + 1)));
    } catch {
      // Whatever lies between these braces is a part, not the reply.
      end = start;
    }
  }
  return undefined;
}

/** The question with which a free-form reply ends, if it does. */
export const blockedQuestion = (text: string) =>
  /^LOOP_BLOCKED:\s*(\S.*)$/.exec(text.trimEnd().split("\n").at(-1)?.trim() ?? "")?.[1];
