import { z } from "zod";
import type { Spec } from "../specs/spec.ts";
import { clip } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";

/** `key` is that of its issue. */
export type Named = Pick<Spec, "id" | "title" | "labels"> & { key?: string };

/** Stands in for a spec in the names of a run that has none. */
export const withoutSpec = (title: string): Named => ({ id: 0, title, labels: ["chore"] });

const TYPES = [
  ["fix", ["bug", "bugfix", "fix", "hotfix"]],
  ["chore", ["chore", "refactor", "cleanup"]],
  ["docs", ["docs", "documentation"]],
] as const;
const SLUG_LENGTH = 40;
const SUFFIXES = 20;
const MAX_TITLE_CHARACTERS = 250;
const CONVENTIONAL = /^[a-z]+(\([^)]*\))?!?: /;
const FIELD = /\{(type|ref|slug|title)\}/g;

export const textTemplateSchema = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .refine((text) => !/\{\w*\}/.test(text.replace(FIELD, "")), "may use {type}, {ref}, {slug} and {title}");

export const branchTemplateSchema = textTemplateSchema.refine(
  (text) => /^\w[\w-]*(\/\w[\w-]*)*$/.test(text.replace(/\{(type|ref|slug)\}/g, "x")) && text.includes("{ref}"),
  "must hold {ref}, and otherwise {type}, {slug}, letters, digits, hyphens and single slashes",
);

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{Mark}|['’]/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? [];

/** ASCII, cut between words. Empty for a text without Latin letters or digits. */
function slugOf(text: string) {
  const [first = "", ...rest] = wordsOf(text);
  let slug = first.slice(0, SLUG_LENGTH);
  for (const word of rest) {
    if (slug.length + 1 + word.length > SLUG_LENGTH) break;
    slug += `-${word}`;
  }
  return slug;
}

/** From the labels, else from the title. */
function typeOf({ labels, title }: Named) {
  for (const words of [labels.flatMap(wordsOf), wordsOf(title)])
    for (const [type, signs] of TYPES) if (signs.some((sign) => words.includes(sign))) return type;
  return "feat";
}

/** The values of a template's fields, for one spec or for several that are delivered together. */
function fieldsOf(specs: readonly Named[]) {
  const first = specs[0] ?? { id: 0, title: "", labels: [] };
  const types = new Set(specs.map(typeOf));
  return {
    type: types.size === 1 ? typeOf(first) : "feat",
    ref: first.id === 0 ? "loop" : (first.key ?? `${first.id}`),
    slug: specs.length > 1 ? `batch-${specs.length}-tickets` : slugOf(first.title),
    title: specs.map(({ title }) => oneLine(title)).join("; "),
  };
}

const fill = (template: string, fields: ReturnType<typeof fieldsOf>) =>
  template.replace(FIELD, (_, name: keyof typeof fields) => fields[name]);

export const numberedSlug = (spec: Named) => [spec.id, slugOf(spec.title)].filter(Boolean).join("-");

export const withSuffixes = (stem: string) =>
  Array.from({ length: SUFFIXES }, (_, index) => (index === 0 ? stem : `${stem}-${index + 1}`));

/** The template's name, with a suffix when that is taken. Undefined when every candidate is. */
export function branchName(template: string, specs: readonly Named[], projectName: string, existing: Iterable<string>) {
  // Lower-cased for file systems that ignore case. Git also cannot hold both `feat` and `feat/x`.
  const taken = [...existing].map((name) => `${name.toLowerCase()}/`);
  const isFree = (name: string) => !taken.some((other) => other.startsWith(`${name}/`) || name.startsWith(other));
  const fields = fieldsOf(specs);
  // An empty slug leaves its separator behind.
  const stem = fill(template, fields)
    .replace(/-*\/[-/]*/g, "/")
    .replace(/^[-/]+|[-/]+$/g, "");
  return [stem, `railyard/${slugOf(projectName) || "project"}/spec-${fields.ref}`]
    .flatMap(withSuffixes)
    .find((name) => isFree(name.toLowerCase()));
}

/** By commitlint's configuration, or by most of the latest commits. */
export const usesConventionalCommits = (rootNames: Iterable<string>, subjects: readonly string[]) =>
  [...rootNames].some((name) => /^\.?commitlint(rc|\.config)/.test(name)) ||
  subjects.filter((subject) => CONVENTIONAL.test(subject)).length > subjects.length / 2;

export interface Naming {
  template: string | null;
  conventional: boolean;
}

function headline(specs: readonly Named[], { template, conventional }: Naming, plain: string) {
  const fields = {
    ...fieldsOf(specs),
    ...(specs.length > 1 && { ref: `${specs[0]?.key ?? specs[0]?.id} +${specs.length - 1}` }),
  };
  if (template !== null) return fill(template, fields);
  if (!conventional) return fill(plain, fields);
  const title = fields.title.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase()).replace(/\.$/, "");
  return CONVENTIONAL.test(title) ? title : `${fields.type}: ${title}`;
}

export const commitMessage = (specs: readonly Named[], naming: Naming, runId: string) =>
  `${paragraphs(
    headline(specs, naming, "{title}") || "Untitled",
    [...specs.flatMap(({ id }) => (id === 0 ? [] : `Railyard-Spec: ${id}`)), `Railyard-Run: ${runId}`].join("\n"),
  )}\n`;

export const pullRequestTitle = (specs: readonly Named[], naming: Naming) =>
  clip(oneLine(headline(specs, naming, "[{ref}]{type} - {title}")), MAX_TITLE_CHARACTERS);
