import { paragraphs, section } from "../../text/markdown.ts";
import { CRAFT } from "./craft.ts";

export const writerPrompt = (idea: string, labels: readonly string[]) =>
  paragraphs(
    "Turn an idea into a spec. Nobody can answer questions, so decide what the code and the idea leave open.",
    section("The idea", idea),
    CRAFT,
    labels.length > 0 && `Prefer the labels that the project has: ${labels.join(", ")}.`,
  );
