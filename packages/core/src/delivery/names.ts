import type { Spec } from "../specs/spec.ts";
import { paragraphs } from "../text/markdown.ts";
import { oneLine } from "../text/terminal.ts";

type Named = Pick<Spec, "id" | "title" | "labels">;

const TYPES = [
  ["fix", ["bug", "bugfix", "fix", "hotfix"]],
  ["chore", ["chore", "refactor", "cleanup"]],
  ["docs", ["docs", "documentation"]],
] as const;
const SLUG_LENGTH = 40;
const SUFFIXES = 20;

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

export const numberedSlug = (spec: Named) => [spec.id, slugOf(spec.title)].filter(Boolean).join("-");

/** `<type>/<number>-<slug>`, with a suffix when that is taken. Undefined when every candidate is. */
export function branchName(spec: Named, projectName: string, existing: Iterable<string>) {
  // Lower-cased for file systems that ignore case. Git also cannot hold both `feat` and `feat/x`.
  const taken = [...existing].map((name) => `${name.toLowerCase()}/`);
  const isFree = (name: string) => !taken.some((other) => other.startsWith(`${name}/`) || name.startsWith(other));
  return [`${typeOf(spec)}/${numberedSlug(spec)}`, `railyard/${slugOf(projectName) || "project"}/spec-${spec.id}`]
    .flatMap((stem) => Array.from({ length: SUFFIXES }, (_, index) => (index === 0 ? stem : `${stem}-${index + 1}`)))
    .find(isFree);
}

export function commitMessage(spec: Named, runId: string) {
  const title = oneLine(spec.title);
  const conventional = /^[a-z]+(\([^)]*\))?!?: /.test(title);
  const subject = conventional
    ? title
    : `${typeOf(spec)}: ${title.replace(/^[A-Z](?=[a-z ])/, (c) => c.toLowerCase())}`;
  return `${paragraphs(subject.replace(/\.$/, ""), `Railyard-Spec: ${spec.id}\nRailyard-Run: ${runId}`)}\n`;
}
