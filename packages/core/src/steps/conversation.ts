import { z } from "zod";
import { templateSchema } from "../loops/template.ts";
import { customInstructions } from "../profiles/instructions.ts";
import { roleName } from "../providers/cast.ts";
import type { Attempt, Guard } from "../runs/attempt.ts";
import { halt } from "../runs/problem.ts";
import type { Answer } from "../runs/turn.ts";
import { digest } from "../text/digest.ts";
import { paragraphs } from "../text/markdown.ts";
import { brief, workSoFar } from "./briefing.ts";
import type { StepContext } from "./context.ts";
import { lastJsonObject } from "./reply.ts";
import { askForJson, askUntilUsable } from "./structured-reply.ts";
import { clearTraces } from "./traces.ts";
import { turnTaker } from "./turn.ts";

/** What every step that calls a provider is configured with. */
export const speakerSchema = z.strictObject({
  prompt: templateSchema,
  role: roleName.describe("A profile or --role can give each role its own agent."),
  like: roleName.optional().describe("Unless its own role has been given an agent, it takes this role's."),
  session: z
    .string()
    .max(200)
    .optional()
    .describe("Steps that name the same session continue one another's. Without it, each starts fresh."),
  timeoutMinutes: z.number().positive().max(1440).optional().describe("For one call."),
  strong: z
    .boolean()
    .optional()
    .describe("The strong repairer takes it, if there is one. A run does one such step, once."),
});

/** What the kinds have in common whose configuration holds their whole prompt. */
export const speaking = { templates: ["prompt"], prompt: ({ prompt }: { prompt: string }) => prompt };

type Speaker = z.infer<typeof speakerSchema>;

type JsonSchema = Record<string, unknown>;

const RETRY_NOTE =
  "You were working on this task and were stopped. What you had done is still in the folder: look at it first, and go on from there.";

function sessionToContinue({ job, retried }: StepContext, speaker: Speaker) {
  const sharing = job.frozen.loop.steps.filter(({ config }) => speaker.session && config.session === speaker.session);
  const unfinished = job.history.findLastIndex(
    ({ stepId, result }) => stepId === job.step.id && result?.kind === "outcome",
  );
  const isOwn = ({ sessionId }: Attempt) =>
    job.calls.some((call) => sessionId && call.sessionId === sessionId && call.provider === job.agent.provider);
  const continues = ({ stepId }: Attempt, index: number) =>
    sharing.some(({ id }) => id === stepId) || (retried !== undefined && stepId === job.step.id && index > unfinished);
  return job.history.findLast((attempt, index) => isOwn(attempt) && continues(attempt, index))?.sessionId ?? null;
}

/** Whatever a reader writes is saved under a ref and undone, since not every provider can deny writes. */
async function withoutWrites<Value>(context: StepContext, read: () => Promise<Value>) {
  const guard: Guard = { against: "reader", tree: (await context.workspace.inspect()).tree };
  await context.report.progress({ guard });
  try {
    return await read();
  } finally {
    await clearTraces(context, guard);
  }
}

/** A step's exchange with its provider. Every prompt stands alone, so a lost session costs no information. */
export async function converse(context: StepContext, speaker: Speaker, access: "read" | "write") {
  const { capabilities, take, haltFor } = turnTaker(context);
  const { role } = speaker;
  const task = paragraphs(await brief(context, speaker.prompt), customInstructions(context.job.frozen, role));
  let sessionId = capabilities.resume ? sessionToContinue(context, speaker) : null;

  async function ask(words: string, replySchema: JsonSchema | null) {
    const request = { role, access, replySchema, input: digest([role, words]) };
    const send = async (isRetry: boolean) => {
      const summary = isRetry && sessionId === null && (await workSoFar(context));
      return take({ ...request, sessionId, prompt: `${paragraphs(isRetry && RETRY_NOTE, summary, words)}\n` });
    };
    const answer = await send(context.retried !== undefined);
    const isPastHelp = answer.failure?.kind === "context_overflow" && speaker.strong;
    if (isPastHelp || (answer.failure?.kind !== "session_lost" && answer.failure?.kind !== "context_overflow"))
      return answer;
    context.report.log({ type: "notice", text: `Going on in a fresh session, after: ${answer.failure.message}` });
    sessionId = null;
    return send(true);
  }

  return async function say(schema: JsonSchema | null, addition?: string): Promise<Answer> {
    const { $schema: _dialect, ...bare } = schema ?? {};
    const native = schema !== null && capabilities.structuredReply;
    const format = schema !== null && (native ? "Finish by giving your reply as structured output." : askForJson(bare));
    const speak = () => ask(paragraphs(task, addition, format), native ? bare : null);
    const answer = await (access === "read" ? withoutWrites(context, speak) : speak());
    if (answer.failure) throw await haltFor(answer.failure);
    if (capabilities.resume) sessionId = answer.sessionId;
    return schema === null ? answer : { ...answer, reply: answer.reply ?? lastJsonObject(answer.text) };
  };
}

/** Asks a reader for a structured reply. One that is malformed, or has defects, gets one repair turn. */
export async function consult<Reply>(
  context: StepContext,
  speaker: Speaker,
  schema: z.ZodType<Reply>,
  defectsOf: (reply: Reply) => Promise<string[]> | string[],
): Promise<Reply> {
  const say = await converse(context, speaker, "read");
  const jsonSchema = z.toJSONSchema(schema, { io: "input" });
  return askUntilUsable(schema, {
    ask: (repair) => say(jsonSchema, repair),
    defectsOf,
    reject(cause, wasRepair) {
      if (wasRepair || speaker.strong)
        throw halt(
          "invalid_reply",
          `The ${speaker.role}'s reply could not be used${wasRepair ? ", even after a repair turn" : ""}: ${cause}.`,
          "Read the reply in the log (an agent that cannot answer in JSON needs `--loop freestyle`)",
        );
      context.report.log({ type: "notice", text: `The reply could not be used (${cause}). Asking once more.` });
    },
  });
}
