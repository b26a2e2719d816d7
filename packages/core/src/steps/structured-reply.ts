import type { z } from "zod";
import { describeIssues } from "../errors.ts";
import { clip, clipStart } from "../text/clip.ts";
import { fenced, paragraphs } from "../text/markdown.ts";

/** For a provider that is not given the schema in any other way. */
export const askForJson = ({ $schema: _dialect, ...schema }: Record<string, unknown>) =>
  `End your reply with one JSON object that follows this JSON Schema:\n\n${fenced(JSON.stringify(schema))}`;

const describeMisfit = (reply: unknown, error: z.ZodError) =>
  reply === undefined ? "it holds no JSON object" : describeIssues(error);

const askForRepair = ({ reply, text }: { reply?: unknown; text: string }, cause: string) =>
  paragraphs(
    "## Your reply could not be used",
    fenced(clipStart(reply === undefined ? text : JSON.stringify(reply), 20_000)),
    `What is wrong: ${cause}. Do not start again: give the same reply, corrected.`,
  );

interface Exchange<Reply> {
  /** One turn. The second is given the words that ask for the repair. */
  ask(repair: string | undefined): Promise<{ reply?: unknown; text: string }>;
  /** What is wrong with a reply that fits the schema. */
  defectsOf?(reply: Reply): Promise<string[]> | string[];
  /** Hears of each reply that cannot be used. It throws to give up, as it must after a repair. */
  reject(cause: string, wasRepair: boolean): void;
}

/** A reply that is malformed, or has defects, gets a repair turn. */
export async function askUntilUsable<Reply>(schema: z.ZodType<Reply>, exchange: Exchange<Reply>): Promise<Reply> {
  let repair: string | undefined;
  for (;;) {
    const { reply, text } = await exchange.ask(repair);
    const parsed = schema.safeParse(reply);
    const defects = parsed.success
      ? ((await exchange.defectsOf?.(parsed.data)) ?? [])
      : [describeMisfit(reply, parsed.error)];
    if (parsed.success && defects.length === 0) return parsed.data;
    const cause = clip(defects.join("; "), 4000);
    exchange.reject(cause, repair !== undefined);
    repair = askForRepair({ reply, text }, cause);
  }
}
