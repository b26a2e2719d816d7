import { z } from "zod";
import { refuse } from "../errors.ts";
import { lastJsonObject } from "../steps/reply.ts";
import { askForJson, askForRepair, describeMisfit } from "../steps/structured-reply.ts";
import { clip } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import type { Ask } from "./errand.ts";

/**
 * Asks for a structured reply, in words, so that any provider can give it. One that is malformed gets one repair turn,
 * whose prompt stands alone.
 */
export async function inquire<Reply>(ask: Ask, question: Parameters<Ask>[0], schema: z.ZodType<Reply>): Promise<Reply> {
  const format = askForJson(z.toJSONSchema(schema, { io: "input" }));
  let repair: string | undefined;
  for (;;) {
    const { text } = await ask({ ...question, prompt: paragraphs(question.prompt, repair, format) });
    const reply = lastJsonObject(text);
    const parsed = schema.safeParse(reply);
    if (parsed.success) return parsed.data;
    const cause = clip(describeMisfit(reply, parsed.error), 4000);
    if (repair !== undefined)
      throw refuse(
        "invalid_reply",
        `The model's reply could not be used, even after a repair turn: ${cause}. Try again, or choose another model.`,
      );
    repair = askForRepair({ reply, text }, cause);
  }
}
