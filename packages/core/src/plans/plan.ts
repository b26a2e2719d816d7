import { z } from "zod";
import { bullets, paragraphs } from "../text/markdown.ts";

const requirementSchema = z.object({
  capability: z
    .string()
    .regex(/^[a-z0-9][a-z0-9-]{0,63}$/)
    .describe("A folder under openspec/specs, existing or new."),
  change: z.enum(["added", "modified", "removed"]),
  name: z.string().min(1).describe("For a modified or removed requirement, exactly its present name."),
  text: z.string().min(1).describe("The whole requirement, with SHALL or MUST. For a removed one, the reason."),
  scenarios: z.array(z.object({ name: z.string(), when: z.string(), outcome: z.string() })).default([]),
});

export const planSchema = z.object({
  summary: z.string().min(1).describe("The approach, in two or three sentences."),
  design: z.string().describe("Markdown: the files to change, the existing code to follow or reuse, and the risks."),
  tasks: z.array(z.string().min(1)).min(1).describe("In order. Each names its files and how it is tested."),
  confidence: z.enum(["high", "medium", "low"]),
  question: z.string().optional().describe("With low confidence: the one question whose answer would raise it."),
  assumptions: z.array(z.string()).default([]),
  suggestedChecks: z
    .array(z.string())
    .default([])
    .describe("Only if the project has no checks: commands that could be."),
  requirements: z.array(requirementSchema).default([]).describe("Only where the repository uses OpenSpec."),
});
export type Plan = z.infer<typeof planSchema>;

export const renderPlan = (plan: Plan) =>
  paragraphs(
    plan.summary,
    plan.design,
    `Tasks:\n${plan.tasks.map((task, index) => `${index + 1}. ${task}`).join("\n")}`,
    plan.assumptions.length > 0 && `Assumptions:\n${bullets(plan.assumptions)}`,
  );
