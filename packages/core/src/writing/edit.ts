import { z } from "zod";
import { appendSection, CONTRACT_TITLE, takeSection } from "../specs/sections.ts";
import type { Spec } from "../specs/spec.ts";
import { oneLine } from "../text/terminal.ts";
import type { Assignment } from "./assignment.ts";
import { editorPrompt } from "./prompts/editor.ts";
import { propose } from "./proposal.ts";
import { about, asCriteria, criteriaSchema, titleSchema } from "./replies.ts";

const replySchema = z.object({
  title: titleSchema,
  description: z.string().trim().describe("Markdown."),
  criteria: criteriaSchema,
  summary: z.string().trim().max(2000).default("").describe("What you changed, in a sentence."),
});

/** The contract layer is the host's text, so the model is not given it to copy. */
export function editAssignment(spec: Spec, instruction: string): Assignment<z.output<typeof replySchema>> {
  const { rest, section: contract } = takeSection(spec.description, CONTRACT_TITLE);
  return {
    ...about(spec),
    kind: "edit",
    role: "spec-editor",
    request: instruction,
    prompt: editorPrompt({ ...spec, description: rest }, instruction),
    schema: replySchema,
    use(_tx, _project, reply) {
      const own = contract ? takeSection(reply.description, CONTRACT_TITLE).rest : reply.description;
      const edit = {
        title: oneLine(reply.title),
        description: appendSection(own, contract),
        criteria: asCriteria(reply.criteria),
      };
      return { specId: spec.id, proposal: propose(spec, edit, reply.summary) };
    },
  };
}
