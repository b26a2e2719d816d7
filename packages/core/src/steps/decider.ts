import { z } from "zod";
import { deciderPrompt } from "../loops/prompts/decider.ts";
import { templateSchema } from "../loops/template.ts";
import { roleName } from "../providers/cast.ts";
import { waitFor } from "../runs/problem.ts";
import { clip, firstLine } from "../text/clip.ts";
import { defineStepKind, outcome } from "./context.ts";
import { converse, speakerSchema } from "./conversation.ts";
import { blockedQuestion } from "./reply.ts";

const verdictSchema = z.object({ action: z.enum(["continue", "stop", "blocked"]), reasoning: z.string() });

const config = speakerSchema.omit({ prompt: true }).extend({
  goal: templateSchema.describe("When the loop has done enough."),
  role: roleName.default("decider"),
  like: roleName.default("reviewer"),
  timeoutMinutes: speakerSchema.shape.timeoutMinutes.unwrap().default(3),
});

/** A reader that says whether the loop goes round again. Its word never stands in for the checks. */
export const deciderStep = defineStepKind({
  config,
  outcomes: () => ["stop", "continue"],
  templates: ["goal"],
  prompt: ({ goal }) => deciderPrompt(goal),
  pool: "agents",
  writes: true,
  paid: true,
  async execute(context, { goal, ...speaker }) {
    const say = await converse(context, { ...speaker, prompt: deciderPrompt(goal) }, "read");
    const { reply, text } = await say(z.toJSONSchema(verdictSchema, { io: "input" }));
    const said = verdictSchema.extend({ reasoning: z.string().catch("") }).safeParse(reply).data;
    const question = said?.action === "blocked" ? said.reasoning : blockedQuestion(text);
    if (question !== undefined) throw waitFor("question", question || `The ${speaker.role} is blocked.`);
    if (!said) return outcome("continue", "Its reply could not be read, so the work goes on", { verdict: "continue" });

    const output = clip(said.reasoning, 8000);
    return said.action === "stop"
      ? outcome("stop", firstLine(output) || "The goal is met", { verdict: "stop", output })
      : outcome("continue", firstLine(output) || "Work remains", { verdict: "continue", output, feedback: output });
  },
});
