import { changeFiles, changeFolder } from "../plans/openspec.ts";
import { type Plan, planSchema } from "../plans/plan.ts";
import { confinedWorktree } from "../sandbox/enclosure.ts";
import { defineStepKind, outcome, type StepContext } from "./context.ts";
import { consult, speakerSchema, speaking } from "./conversation.ts";

/** Writes the plan as an OpenSpec change, and gives what OpenSpec has against it. */
async function writeChange({ job: { run, frozen }, workspace, bench, openSpec, signal }: StepContext, plan: Plan) {
  if (frozen.change === null) return [];
  const folder = changeFolder(frozen.change);
  await workspace.write(folder, null);
  for (const [path, content] of Object.entries(changeFiles(run.title, plan)))
    await workspace.write(`${folder}/${path}`, content);
  const objection = await openSpec.validate(await confinedWorktree(bench), frozen.change, signal);
  return objection === null ? [] : [`OpenSpec rejects the requirements: ${objection}`];
}

/** The planner only reads. The host writes the plan's files from its reply, so it can write nothing else. */
export const planStep = defineStepKind({
  config: speakerSchema.extend({ role: speakerSchema.shape.role.default("architect") }),
  ...speaking,
  outcomes: () => ["planned", "unsure"],
  pool: "agents",
  writes: true,
  paid: true,
  async execute(context, speaker) {
    const plan = await consult(context, speaker, planSchema, (reply) => writeChange(context, reply));
    if (plan.confidence !== "low") return outcome("planned", plan.summary, { plan, feedback: "" });
    const question = plan.question?.trim() || `Is this the right approach? ${plan.summary}`;
    const feedback = `This question is open: ${question}\nWithout an answer, the plan's assumptions hold.`;
    return outcome("unsure", question, { plan, question, feedback });
  },
});
