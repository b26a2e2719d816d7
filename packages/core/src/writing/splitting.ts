import { z } from "zod";
import { isRefusal, refuse } from "../errors.ts";
import type { Spec } from "../specs/spec.ts";
import { buildOrder, split } from "../specs/split.ts";
import type { Reader } from "../storage/store.ts";
import { bullets } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import type { Assignment } from "./assignment.ts";
import { splitterPrompt } from "./prompts/splitter.ts";
import { basisOf } from "./proposal.ts";
import { about, asCriteria, criteriaSchema, titleSchema, words } from "./replies.ts";

const childSchema = z.object({
  title: titleSchema,
  description: words(100_000).describe("Markdown."),
  criteria: criteriaSchema.min(1),
  needs: z.array(z.int()).describe("The places in this list, from 1, of the children that must be done first."),
});

function defectsOf(children: z.output<typeof childSchema>[]) {
  const unknown = children.flatMap(({ needs }, index) =>
    needs
      .filter((place) => !children[place - 1])
      .map((place) => `child ${index + 1} needs ${place}, which is no child's place`),
  );
  if (unknown.length > 0) return unknown;
  const order = buildOrder(children);
  const stuck = children.map((_, index) => index + 1).filter((place) => !order.includes(place));
  if (stuck.length > 0) return [`a circle of needs keeps these from ever starting: ${stuck.join(", ")}`];
  return new Set(children.map(({ title }) => title)).size < children.length ? ["two have the same title"] : [];
}

const replySchema = z.object({
  children: z
    .array(childSchema)
    .min(2)
    .max(8)
    .superRefine((children, context) => defectsOf(children).forEach((defect) => context.addIssue(defect))),
});

export function splitAssignment(
  reader: Reader,
  spec: Spec,
  instruction: string,
): Assignment<z.output<typeof replySchema>> {
  const addenda = reader.addenda.of(spec.projectId, spec.id).filter(({ status }) => status === "open");
  return {
    ...about(spec),
    kind: "split",
    role: "spec-splitter",
    request: instruction,
    prompt: splitterPrompt(spec, bullets(addenda.map(({ title, body }) => oneLine(`${title}: ${body}`))), instruction),
    schema: replySchema,
    use(tx, project, reply, now) {
      const current = tx.specs.get(project.id, spec.id) ?? spec;
      if (basisOf(current) !== basisOf(spec))
        return refuse("stale_version", `#${spec.id} was edited while it was being split. Split it again.`);
      const children = reply.children.map((child) => ({
        ...child,
        title: oneLine(child.title),
        criteria: asCriteria(child.criteria),
      }));
      const parent = split(tx, project, current, children, now);
      return isRefusal(parent) ? parent : { specId: parent.id };
    },
  };
}
