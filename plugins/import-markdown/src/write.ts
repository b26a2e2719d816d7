import type { ExportedSpec, ImporterContext } from "railyard/plugin";

const isEmpty = (value: unknown) => !value || ["[]", "{}"].includes(JSON.stringify(value));

/** JSON is YAML too. */
const frontMatter = (fields: Record<string, unknown>) =>
  `---\n${Object.entries(fields)
    .flatMap(([name, value]) => (isEmpty(value) ? [] : `${name}: ${JSON.stringify(value)}\n`))
    .join("")}---\n`;

function readsAs(text: string, { title, description, criteria }: ExportedSpec, context: ImporterContext) {
  try {
    const read = context.readMarkdown(text);
    return (
      JSON.stringify([read.title, read.description, read.criteria]) === JSON.stringify([title, description, criteria])
    );
  } catch {
    return false;
  }
}

function textOf(spec: ExportedSpec, context: ImporterContext) {
  const { title, description, criteria, attachments: _, fields: imported, ...rest } = spec;
  const fields = { ...rest, imported };
  const list = criteria.map(({ id, text }) => `- ${id}: ${text.replaceAll("\n", "\n  ")}`).join("\n");
  const body = [`# ${title}`, description, list && `## Acceptance criteria\n\n${list}`].filter(Boolean).join("\n\n");
  const plain = `${frontMatter(fields)}\n${body}\n`;
  // Such as a description that has a list of criteria of its own, or leaves a code block open.
  return readsAs(plain, spec, context)
    ? plain
    : `${frontMatter({ title, ...fields, criteria, verbatim: true })}${description}\n`;
}

const slugOf = (title: string) =>
  title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z\d]{1,20}/g)
    ?.slice(0, 8) ?? [];

export const writeFolder = (specs: readonly ExportedSpec[], context: ImporterContext) =>
  specs.map((spec) => ({
    name: `${[String(spec.id).padStart(3, "0"), ...slugOf(spec.title)].join("-")}.md`,
    text: textOf(spec, context),
  }));
