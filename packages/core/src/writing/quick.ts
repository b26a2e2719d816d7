import { z } from "zod";
import { isRefusal } from "../errors.ts";
import { addSpec } from "../specs/backlog.ts";
import { priorities } from "../specs/spec.ts";
import type { Reader } from "../storage/store.ts";
import { bullets, paragraphs, section } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import type { Assignment } from "./assignment.ts";
import { writerPrompt } from "./prompts/writer.ts";
import { asCriteria, criteriaSchema, titleSchema, words } from "./replies.ts";

const MOST_LABELS = 6;
const MOST_KNOWN_LABELS = 50;

const replySchema = z.object({
  title: titleSchema,
  problem: words(20_000).describe("What is wrong or missing today, and for whom. Markdown."),
  solution: words(50_000).describe("What to build, and where in the code. Markdown."),
  outOfScope: z.array(words(2000)).max(30).default([]),
  considerations: z.array(words(2000)).max(30).default([]).describe("Risks, and what you assumed."),
  criteria: criteriaSchema.min(1),
  labels: z.array(words(100)).default([]),
  priority: z.enum(priorities).default("medium"),
});

interface Request {
  projectId: string;
  idea: string;
  attachmentIds: string[];
  status: "draft" | "todo";
}

export const quickAssignment = (
  reader: Reader,
  { projectId, idea, attachmentIds, status }: Request,
): Assignment<z.output<typeof replySchema>> => ({
  kind: "quick",
  role: "spec-writer",
  specId: null,
  request: idea,
  attachmentIds,
  prompt: writerPrompt(idea, reader.specs.labels(projectId).slice(0, MOST_KNOWN_LABELS)),
  schema: replySchema,
  use(tx, project, reply, now) {
    const draft = {
      title: oneLine(reply.title),
      description: paragraphs(
        section("Problem", reply.problem),
        section("Solution", reply.solution),
        section("Out of scope", bullets(reply.outOfScope)),
        section("Technical considerations", bullets(reply.considerations)),
      ),
      criteria: asCriteria(reply.criteria),
      labels: [...new Set(reply.labels.map(oneLine))].filter(Boolean).slice(0, MOST_LABELS),
      priority: reply.priority,
      attachmentIds: attachmentIds.filter((id) => tx.attachments.get(id)),
      status,
    };
    const spec = addSpec(tx, project, draft, now);
    return isRefusal(spec) ? spec : { specId: spec.id };
  },
});
