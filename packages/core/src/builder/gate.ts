import { z } from "zod";
import { adviseOn } from "../specs/quality.ts";
import { withoutCode } from "../specs/sections.ts";
import { priorities } from "../specs/spec.ts";
import { bullets, paragraphs, section } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";
import { asCriteria, titleSchema, words } from "../writing/replies.ts";

const repeats = (texts: readonly string[]) =>
  new Set(texts.map((text) => oneLine(text).toLowerCase())).size < texts.length;

/** A spec's place in its milestone. */
export const entrySchema = z.object({
  kind: z.enum(["scaffold", "feature", "verification"]),
  title: titleSchema,
  summary: words(240).regex(/^[^\r\n]*$/, "must be one line"),
  priority: z.enum(priorities),
  labels: z
    .array(words(32).regex(/^(?!m\d+$)[a-z0-9][a-z0-9-]*$/, "must be in kebab-case, and name no milestone"))
    .min(1)
    .max(6),
  needs: z.array(z.int()).max(10).describe("The places in this list, from 1, of earlier specs that it builds on."),
});
export type Entry = z.infer<typeof entrySchema>;

function defectsOf(entries: readonly Entry[], isFirst: boolean) {
  const own = entries.flatMap(({ kind, needs }, index) => [
    ...((kind === "scaffold") === (isFirst && index === 0)
      ? []
      : [
          `spec ${index + 1}: ${kind === "scaffold" ? "only a project's first spec is a scaffold" : "must be the scaffold"}`,
        ]),
    ...needs
      .filter((place) => place < 1 || place > index)
      .map((place) => `spec ${index + 1}: needs ${place}, which is no earlier spec`),
  ]);
  return repeats(entries.map(({ title }) => title)) ? [...own, "two have the same title"] : own;
}

/** The gate for a milestone as a whole. */
export const outlineSchema = (isFirst: boolean) =>
  z.object({
    specs: z
      .array(entrySchema)
      .min(isFirst ? 5 : 1)
      .max(10)
      .superRefine((entries, context) => defectsOf(entries, isFirst).forEach((defect) => context.addIssue(defect))),
  });

const passage = (least: number) =>
  words(20_000)
    .min(least)
    .refine((text) => !/^ {0,3}#{1,2}\s/m.test(withoutCode(text)), "must have no heading above ###");

export const bodySchema = z.object({
  problem: passage(200).describe("What is missing, for whom, and their journey. Markdown."),
  solution: passage(500).describe("The modules, data, interfaces and decisions. Markdown."),
  outOfScope: z.array(words(2000)).min(3).max(30),
  considerations: z.array(words(2000)).min(5).max(30),
  complexity: z.enum(["Low", "Medium", "High", "Very High"]),
  complexityReason: words(1000),
  criteria: z
    .array(words(1000).min(20))
    .min(6)
    .max(10)
    .refine((texts) => !repeats(texts), "must all differ"),
});
export type Body = z.infer<typeof bodySchema>;

export const textOf = ({ title, summary }: Entry, body: Body) => ({
  title: oneLine(title),
  description: paragraphs(
    summary,
    section("Problem Statement", body.problem),
    section("Proposed Solution", body.solution),
    section("Out of Scope", bullets(body.outOfScope.map(oneLine))),
    section("Technical Considerations", bullets(body.considerations.map(oneLine))),
    section("Estimated Complexity", `${body.complexity}: ${oneLine(body.complexityReason)}`),
  ),
  criteria: asCriteria(body.criteria),
});

/** The gate for one spec. What is only advice for a person's spec is binding here. */
export const gateFor = (entry: Entry) =>
  bodySchema.superRefine((body, context) =>
    adviseOn(textOf(entry, body)).forEach(({ message }) => context.addIssue(message)),
  );
