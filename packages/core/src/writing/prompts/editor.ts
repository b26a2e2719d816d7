import type { Spec } from "../../specs/spec.ts";
import { paragraphs, section } from "../../text/markdown.ts";
import { CRAFT, presentAdvice, presentSpec } from "./craft.ts";

export const editorPrompt = (spec: Spec, instruction: string) =>
  paragraphs(
    "Edit a spec as its author asks. The author will read your edit as a diff, so keep word for word whatever the instruction does not touch. Give the whole spec, with the criteria apart from the description.",
    presentSpec(spec),
    presentAdvice(spec),
    section("The instruction", instruction),
    CRAFT,
  );
