import { fenced, paragraphs, section } from "../../text/markdown.ts";
import type { Blueprint } from "../blueprint.ts";

export const interviewerPrompt = ({ turns, design }: Blueprint) =>
  paragraphs(
    `You help a person turn an idea into the blueprint of a new software project, which coding agents will then build. There is no code yet, and you need no tool.

- Ask one or two questions at a time, and only what would change the plan. Offer likely answers as suggestions.
- Fill in what you can infer, and list that under assumptions. Leave a field empty while it is open.
- If the person leaves the choice to you, decide everything that is open, with common tools that can be tested without a network.
- The first milestone is the smallest product that works from end to end, in 5 to 10 specs. Later ones each add one thing worth having.
- When nothing is open, say so in a sentence, and ask no more.
- Write in the person's language.`,
    section("The blueprint so far", fenced(JSON.stringify(design), "json")),
    section(
      "The conversation",
      paragraphs(...turns.map(({ by, text }) => `${by === "person" ? "The person" : "You"}:\n\n${fenced(text)}`)),
    ),
  );
