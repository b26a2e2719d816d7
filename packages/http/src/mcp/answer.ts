import type { CallToolResult } from "@modelcontextprotocol/server";
import { type Caller, isRefusal, messageOf, refuse } from "@railyard/core/api";
import { type Move, type Reply, tierOf } from "./action.ts";
import { groups } from "./groups.ts";
import { encode, pageOf } from "./pages.ts";

/** Others' words come last and run to the end, so there is no closing mark for them to imitate. */
const asText = (own: object, untrusted: unknown) => ({
  content: [{ type: "text" as const, text: encode({ ...own, untrusted }) }],
});

function withNeed(move: Move, { tiers }: Caller) {
  const action = groups[move.tool]?.actions[String(move.arguments.action)];
  return action && !tiers.includes(tierOf(action)) ? { ...move, needs: tierOf(action) } : move;
}

const READ_ON = 'Pieces were cut short. To read on, repeat this call with a "part" from "more".';
const NOT_AGAIN =
  'It was done. The pieces in "more" were cut short: do not repeat this call, but use a reading action.';

export function answer(
  { note, next = [], data }: Reply,
  caller: Caller,
  { part, reads }: { part: string | undefined; reads: boolean },
): CallToolResult {
  const { shown, cuts } = pageOf(data, part);
  const notes = [note, cuts.length > 0 && (reads ? READ_ON : NOT_AGAIN)].filter(Boolean);
  const own = {
    ...(notes.length > 0 && { note: notes.join(" ") }),
    ...(next.length > 0 && { next: next.map((move) => withNeed(move, caller)) }),
    ...(cuts.length > 0 && { more: cuts }),
  };
  return asText(own, shown);
}

/** A message may quote git, a forge or a spec, unless it is about the caller's own rights or connection. */
export function refusalAnswer(error: unknown): CallToolResult {
  const { code, status, message, details } = isRefusal(error) ? error : refuse("internal_error", messageOf(error));
  if (status === 401 || status === 403)
    return { isError: true, ...asText({ error: code, message, ...details }, undefined) };
  const { shown, cuts } = pageOf({ message, ...details });
  return { isError: true, ...asText({ error: code, ...(cuts.length > 0 && { more: cuts }) }, shown) };
}
