import { z } from "zod";
import { refuse } from "../errors.ts";
import { lastJsonObject } from "../steps/reply.ts";
import { askForJson, askUntilUsable } from "../steps/structured-reply.ts";
import { paragraphs } from "../text/markdown.ts";
import type { Ask } from "./errand.ts";

/**
 * Asks for a structured reply, in words, so that any provider can give it. One that is malformed gets one repair turn,
 * whose prompt stands alone.
 */
export async function inquire<Reply>(ask: Ask, question: Parameters<Ask>[0], schema: z.ZodType<Reply>): Promise<Reply> {
  const format = askForJson(z.toJSONSchema(schema, { io: "input" }));
  return askUntilUsable(schema, {
    async ask(repair) {
      const { text } = await ask({ ...question, prompt: paragraphs(question.prompt, repair, format) });
      return { reply: lastJsonObject(text), text };
    },
    reject(cause, wasRepair) {
      if (wasRepair)
        throw refuse(
          "invalid_reply",
          `The model's reply could not be used, even after a repair turn: ${cause}. Try again, or choose another model.`,
        );
    },
  });
}
