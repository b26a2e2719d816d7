import type { Spec } from "../../specs/spec.ts";
import { paragraphs, section } from "../../text/markdown.ts";
import { CRAFT, presentSpec } from "./craft.ts";

export const splitterPrompt = (spec: Spec, addenda: string, instruction: string) =>
  paragraphs(
    `Split a spec into 3 to 8 smaller ones, or into 2 if it has only two parts.

- Together the children cover every criterion, and add nothing.
- A child's developer sees that child alone, so repeat in it the context, names and limits that it needs.
- Each child can be merged by itself, with the project's checks passing. Tests belong to the child that they test.
- A child needs another only if it builds on that one's code. Children that need nothing are built side by side.`,
    presentSpec(spec),
    section("Addenda, which count as criteria", addenda),
    section("How the author wants it split", instruction),
    CRAFT,
  );
