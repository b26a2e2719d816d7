import { z } from "zod";
import { clip, firstLine } from "../text/clip.ts";
import { globSchema } from "../text/glob-schema.ts";
import { matcherFor } from "../text/glob.ts";
import { wholeValueOf } from "./briefing.ts";
import { defineStepKind, outcome } from "./context.ts";

const numberIn = (text: string) => (text.trim() === "" ? Number.NaN : Number(text));
const linesIn = (text: string) => text.split("\n").filter(Boolean);

const OPERATORS = {
  is: (value, operand) => value.trim() === operand,
  "is-not": (value, operand) => value.trim() !== operand,
  contains: (value, operand) => value.includes(operand),
  lacks: (value, operand) => !value.includes(operand),
  above: (value, operand) => numberIn(value) > numberIn(operand),
  below: (value, operand) => numberIn(value) < numberIn(operand),
  "any-matches": (value, glob) => linesIn(value).some(matcherFor([glob])),
  "all-match": (value, glob) => linesIn(value).every(matcherFor([glob])),
} satisfies Record<string, (value: string, operand: string) => boolean>;

const bare = (token: string) => token.replace(/^\s*\{\{|\}\}\s*$/g, "").trim();

const testSchema = z
  .strictObject({
    value: z.string().min(1).max(200).describe("A token, such as steps.lint.outcome."),
    op: z.enum(Object.keys(OPERATORS) as (keyof typeof OPERATORS)[]),
    to: z.union([z.string().max(2000), z.number()]).describe("A text, a number, or a glob for the value's lines."),
  })
  .refine(({ op, to }) => !["above", "below"].includes(op) || Number.isFinite(numberIn(`${to}`)), "needs a number")
  .refine(({ op, to }) => !op.includes("match") || globSchema.safeParse(to).success, "needs a glob, such as src/**");

/** Compares earlier results, the spec or the changed files. No model takes part. */
export const conditionStep = defineStepKind({
  config: z.strictObject({
    tests: z.array(testSchema).min(1).max(20),
    match: z.enum(["all", "any"]).default("all").describe("How many of the tests must hold."),
  }),
  outcomes: () => ["yes", "no"],
  tokens: ({ tests }) => tests.map(({ value }) => ({ field: "tests", token: bare(value) })),
  writes: false,
  async execute(context, { tests, match }) {
    const results = [];
    for (const { value: token, op, to } of tests) {
      const value = await wholeValueOf(context, bare(token));
      const holds = OPERATORS[op](value, `${to}`);
      const text = `${bare(token)} ${op} ${JSON.stringify(to)}: ${holds ? "yes" : "no"}`;
      context.report.log({ type: "notice", text: `${text}. It is ${JSON.stringify(clip(value, 500))}.` });
      results.push({ holds, text: firstLine(text) });
    }
    const holds = match === "all" ? results.every((one) => one.holds) : results.some((one) => one.holds);
    return outcome(holds ? "yes" : "no", results.map(({ text }) => text).join("; "));
  },
});
