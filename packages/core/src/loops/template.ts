import { z } from "zod";

const tokens = [
  "spec",
  "request",
  "checks",
  "plan",
  "openspec",
  "feedback",
  "answers",
  "report",
  "diff",
  "receipt",
] as const;
export type TemplateToken = (typeof tokens)[number];

const TOKEN = /\{\{([^{}]*)\}\}/g;

const isToken = (name: string): name is TemplateToken => tokens.some((token) => token === name);
const namesIn = (template: string) => [...template.matchAll(TOKEN)].map(([, name = ""]) => name);

export const templateSchema = z
  .string()
  .min(1)
  .max(100_000)
  .refine((template) => namesIn(template).every(isToken), `has an unknown token; the tokens are ${tokens.join(", ")}`);

/** Fills each `{{token}}` in one pass, so that braces in a user's text stay text. An empty token takes its blank line with it. */
export async function fillTemplate(template: string, valueOf: (token: TemplateToken) => string | Promise<string>) {
  const values = new Map<string, string>();
  for (const name of new Set(namesIn(template).filter(isToken))) values.set(name, await valueOf(name));
  return template.replace(/\{\{([^{}]*)\}\}(\n\n)?/g, (_, name: string, gap: string | undefined) => {
    const value = values.get(name);
    return value ? value + (gap ?? "") : "";
  });
}
