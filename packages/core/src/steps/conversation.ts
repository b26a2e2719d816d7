import { z } from "zod";
import { describeIssues } from "../errors.ts";
import { templateSchema } from "../loops/template.ts";
import { halt } from "../runs/problem.ts";
import { clip, clipStart, listSome } from "../text/clip.ts";
import { fenced, paragraphs } from "../text/markdown.ts";
import { brief } from "./briefing.ts";
import type { StepContext } from "./context.ts";
import { lastJsonObject } from "./reply.ts";
import { type Turn, turnTaker } from "./turn.ts";

/** What every step that calls a provider is configured with. */
export const speakerSchema = z.strictObject({
  role: z.string().regex(/^[\w-]{1,40}$/),
  prompt: templateSchema,
  /** Steps that name the same session continue one another's, where the provider can. Without it, each starts fresh. */
  session: z.string().optional(),
});
type Speaker = z.infer<typeof speakerSchema>;

type JsonSchema = Record<string, unknown>;

const RETRY_NOTE =
  "You were working on this task and were stopped. What you had done is still in the folder: look at it first, and go on from there.";

function sessionToContinue({ job, retried }: StepContext, speaker: Speaker) {
  if (retried?.sessionId) return retried.sessionId;
  const sharing = job.frozen.loop.steps.filter(({ config }) => speaker.session && config.session === speaker.session);
  const earlier = job.history.findLast(({ stepId, sessionId }) => sessionId && sharing.some(({ id }) => id === stepId));
  return earlier?.sessionId ?? null;
}

/** Whatever a reader writes is saved under a ref and undone, since not every provider can deny writes. */
async function withoutWrites<Value>(context: StepContext, role: string, read: () => Promise<Value>) {
  const { workspace, report, job } = context;
  const { tree } = await workspace.inspect();
  try {
    return await read();
  } finally {
    const after = (await workspace.inspect()).tree;
    if (after !== tree) {
      const ref = await workspace.snapshot(`${job.attempt.fence}-${job.step.id}-undone-${after.slice(0, 7)}`, after);
      const paths = listSome((await workspace.changes(tree, after)).map(({ path }) => path));
      await workspace.restore(tree);
      const message = `The ${role} may only read, and changed ${paths}. That was undone and is kept in ${ref}.`;
      await report.warn({ code: "read_only_violated", message });
    }
  }
}

/** A step's exchange with its provider. Every prompt stands alone, so a lost session costs no information. */
export async function converse(context: StepContext, speaker: Speaker, access: "read" | "write") {
  const { capabilities, take } = turnTaker(context);
  const { role } = speaker;
  const task = paragraphs(context.retried && RETRY_NOTE, await brief(context, speaker.prompt));
  let sessionId = capabilities.resume ? sessionToContinue(context, speaker) : null;

  return async function say(schema: JsonSchema | null, addition?: string): Promise<Turn> {
    const { $schema: _dialect, ...bare } = schema ?? {};
    const native = schema !== null && capabilities.structuredReply;
    const format =
      schema !== null &&
      (native
        ? "Finish by giving your reply as structured output."
        : `End your reply with one JSON object that follows this JSON Schema:\n\n${fenced(JSON.stringify(bare))}`);
    const prompt = `${paragraphs(task, addition, format)}\n`;
    const speak = () => take({ role, prompt, access, sessionId, replySchema: native ? bare : null });
    const turn = await (access === "read" ? withoutWrites(context, role, speak) : speak());
    if (capabilities.resume) sessionId = turn.sessionId;
    return schema === null ? turn : { ...turn, reply: turn.reply ?? lastJsonObject(turn.text) };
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
  let repair: string | undefined;
  for (;;) {
    const { reply, text } = await say(jsonSchema, repair);
    const parsed = schema.safeParse(reply);
    const defects = parsed.success
      ? await defectsOf(parsed.data)
      : [reply === undefined ? "it holds no JSON object" : describeIssues(parsed.error)];
    if (parsed.success && defects.length === 0) return parsed.data;
    const cause = clip(defects.join("; "), 4000);
    if (repair !== undefined)
      throw halt(
        "invalid_reply",
        `The ${speaker.role}'s reply could not be used, even after a repair turn: ${cause}.`,
        "Read the reply in the log (an agent that cannot answer in JSON needs `--loop freestyle`)",
      );
    context.report.log({ type: "notice", text: `The reply could not be used (${cause}). Asking once more.` });
    repair = paragraphs(
      "## Your reply could not be used",
      fenced(clipStart(reply === undefined ? text : JSON.stringify(reply), 20_000)),
      `What is wrong: ${cause}. Do not start again: give the same reply, corrected.`,
    );
  }
}
