import { z } from "zod";
import { latestSnapshot } from "../runs/attempt.ts";
import { halt, waitFor } from "../runs/problem.ts";
import { finishedEarly, unlessFinished } from "../steering/finish.ts";
import { clip, clipStart, firstLine } from "../text/clip.ts";
import { bullets } from "../text/markdown.ts";
import { defineStepKind, outcome } from "./context.ts";
import { converse, speakerSchema, speaking } from "./conversation.ts";
import { blockedQuestion } from "./reply.ts";

const MAX_REPORT_CHARACTERS = 8000;
const BLOCKED = "blocked";
const INCOMPLETE = "incomplete";

const FREE_FORM =
  "End with a short account of what you did. Only if you cannot go on without a person, make your last line `LOOP_BLOCKED: ` followed by your question.";

/** A reply's JSON Schema. The values of its `outcome` name the step's edges; `blocked` asks a person instead. */
const replyFormatSchema = z.looseObject({
  properties: z.looseObject({ outcome: z.looseObject({ enum: z.array(z.string().min(1).max(40)).min(1).max(20) }) }),
});

const reportSchema = z.object({
  outcome: z.string(),
  summary: z.string().catch(""),
  remaining: z.array(z.string()).catch([]),
  question: z.string().catch(""),
});

const config = speakerSchema.extend({
  role: speakerSchema.shape.role.default("developer"),
  reply: replyFormatSchema
    .optional()
    .describe("A JSON Schema for its reply. The values of its outcome name further edges."),
});

const outcomesOf = ({ reply }: z.infer<typeof config>) =>
  [...new Set(["done", ...(reply?.properties.outcome.enum ?? [])])].filter((name) => name !== BLOCKED);

/** An agent that writes. Its work is in the files, so a reply that cannot be read counts as `done` and the checks decide. */
export const agentStep = defineStepKind({
  config,
  outcomes: outcomesOf,
  ...speaking,
  pool: "agents",
  writes: true,
  paid: true,
  finishable: true,
  forecast: () => ({ changesFiles: true }),
  async execute(context, settings) {
    const say = await converse(context, settings, "write");
    const turn = await unlessFinished(settings.reply ? say(settings.reply) : say(null, FREE_FORM));
    if (!turn) return finishedEarly();
    const said = reportSchema.safeParse(turn.reply).data;

    const question = said?.outcome === BLOCKED ? said.question || said.summary : blockedQuestion(turn.text);
    if (question !== undefined) throw waitFor("question", question || `The ${settings.role} is blocked.`);

    const report = said
      ? clip(said.summary, MAX_REPORT_CHARACTERS)
      : clipStart(turn.text.trim(), MAX_REPORT_CHARACTERS);
    const summary = firstLine(report) || "Finished";
    if (!said || said.outcome === "done" || !outcomesOf(settings).includes(said.outcome))
      return outcome("done", summary, { report });

    if (said.outcome !== INCOMPLETE) return outcome(said.outcome, summary, { report });

    const feedback = `The work is not finished. Still to do:\n\n${bullets(said.remaining) || report}`;
    const problem = { code: "work_incomplete", message: feedback, remedy: "Remove what stands in the way" };
    if ((await context.workspace.inspect()).tree === latestSnapshot(context.job.history)?.tree)
      throw halt("no_progress", `The ${settings.role} changed nothing. ${feedback}`, problem.remedy);
    return outcome(said.outcome, summary, { report, feedback }, problem);
  },
});
