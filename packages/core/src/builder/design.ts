import { z } from "zod";
import { bullets, paragraphs, section } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import { titleSchema, words } from "../writing/replies.ts";

export const BLUEPRINT_FILE = "BLUEPRINT.md";

const open = (most: number) => z.string().trim().max(most).default("");

/** What the interview fills. A field is empty until it has been settled. */
export const designSchema = z.object({
  name: open(100),
  pitch: open(1000).describe("What it is, in a sentence or two."),
  audience: open(1000),
  coreFlow: open(4000).describe("The one journey that must work, step by step."),
  platform: open(1000),
  stack: open(2000).describe("Language, framework, storage and test runner."),
  assumptions: z.array(words(1000)).max(30).default([]).describe("What you chose without being told."),
  milestones: z
    .array(z.object({ title: titleSchema, goal: words(2000), plannedSpecs: z.array(titleSchema).max(10).default([]) }))
    .max(12)
    .default([]),
});
export type Design = z.infer<typeof designSchema>;

const NEEDED = {
  name: "a name",
  pitch: "a pitch",
  audience: "an audience",
  coreFlow: "a core flow",
  platform: "a platform",
  stack: "a stack",
  milestones: "milestones",
} satisfies Partial<Record<keyof Design, string>>;

export const gapsIn = (design: Design) =>
  Object.entries(NEEDED).flatMap(([field, name]) => (design[field as keyof typeof NEEDED].length > 0 ? [] : name));

/** Milestones count from 1. */
export const labelOf = (milestone: number) => `M${milestone}`;

export const renderDesign = ({ name, pitch, audience, coreFlow, platform, stack, assumptions, milestones }: Design) =>
  paragraphs(
    `# ${oneLine(name) || "Blueprint"}`,
    pitch,
    section("Audience", audience),
    section("Core flow", coreFlow),
    section("Platform", platform),
    section("Stack", stack),
    section("Assumptions", bullets(assumptions.map(oneLine))),
    ...milestones.map(({ title, goal, plannedSpecs }, index) =>
      section(`${labelOf(index + 1)}: ${oneLine(title)}`, paragraphs(goal, bullets(plannedSpecs.map(oneLine)))),
    ),
  );

/** The first commit. It holds no command, so there is nothing in it that the host would run. */
export const firstFiles = (design: Design) => ({
  "README.md": `${paragraphs(`# ${oneLine(design.name)}`, design.pitch, `[${BLUEPRINT_FILE}](${BLUEPRINT_FILE}) has the plan.`)}\n`,
  [BLUEPRINT_FILE]: `${renderDesign(design)}\n`,
});
