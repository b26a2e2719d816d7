import { bullets, fenced, paragraphs, section } from "../../text/markdown.ts";
import { CRAFT } from "../../writing/prompts/craft.ts";
import type { Blueprint } from "../blueprint.ts";
import { BLUEPRINT_FILE, labelOf, renderDesign } from "../design.ts";

const FIRST = `The repository is empty. The first spec, and no other, is the scaffold: it sets up the stack, a .gitignore, and checks with at least one real test. The checks must run without a person, by the stack's usual command, or be listed under \`checks\` and \`setup\` in a file railyard.yaml. It adds no CI and no git hooks, unless the blueprint asks for them. Every other spec builds on it.`;

const LATER = `The current folder holds the code that the earlier milestones made. Read it first, and plan from what is there, not from what was intended. Leave out what is built already. Where ${BLUEPRINT_FILE} in the repository differs from the blueprint below, the file holds. No spec is a scaffold.`;

const setting = ({ planned, design, drafting }: Blueprint) =>
  paragraphs(
    planned === 0 ? FIRST : LATER,
    section("The blueprint", fenced(renderDesign(design), "markdown")),
    section("What the author asks of these specs", drafting?.note ?? ""),
  );

export const outlinePrompt = (blueprint: Blueprint) =>
  paragraphs(
    `Outline the specs of milestone ${labelOf(blueprint.planned + 1)}.

- Together they reach its goal, and add nothing of a later milestone.
- Each can be merged by itself, with its own tests, and with all checks passing.
- A spec needs another only if it builds on that one's code. Those that do not need each other are built side by side, so give them different files.`,
    setting(blueprint),
  );

export function specsPrompt(blueprint: Blueprint, places: readonly number[]) {
  const { outline = [], bodies = [] } = blueprint.drafting ?? {};
  const lines = outline.map(
    ({ kind, title, summary, needs }, index) =>
      `spec${index + 1} (${kind}${needs.length > 0 ? `, needs ${needs.join(" and ")}` : ""}): ${title}. ${summary}`,
  );
  return paragraphs(
    `Write ${places.map((place) => `spec${place}`).join(" and ")} of milestone ${labelOf(blueprint.planned + 1)} in full. A spec's developer sees that spec alone, so repeat in it the names and limits that it needs. One criterion of each names an automated test. Keep each under 1,200 words.`,
    setting(blueprint),
    section("The outline", bullets(lines)),
    section(
      "The solutions that are written already",
      paragraphs(...bodies.map(({ solution }, index) => `spec${index + 1}:\n\n${fenced(solution, "markdown")}`)),
    ),
    CRAFT,
  );
}
