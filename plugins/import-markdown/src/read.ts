import {
  type ImporterContext,
  type ImportFile,
  keyword,
  type Reading,
  type Skipped,
  type SpecRecord,
} from "railyard/plugin";

/** Editors write one value as a list, and YAML takes a `[[link]]` for two. What means nothing here is then reported. */
const textOf = (value: unknown): string | undefined =>
  typeof value === "string"
    ? value.trim()
    : Array.isArray(value)
      ? value.map(textOf).join(", ")
      : JSON.stringify(value);
const listOf = (value: unknown, between = /[,;]/) =>
  (typeof value === "string" ? value.split(between) : [value ?? []].flat()).flatMap((item) => textOf(item) || []);
/** Reading the front matter has made sure that each is a text, or has one. */
const criteriaOf = (value: unknown) =>
  ([value ?? []].flat() as (string | { id?: unknown; text: string })[]).map((one) =>
    typeof one === "string" ? { text: one } : { id: textOf(one.id), text: one.text },
  );

const stemOf = (path: string) => path.replace(/^.*\//, "").replace(/\.(?:md|markdown)$/i, "");

function readFile(file: ImportFile, selection: string | undefined, context: ImporterContext) {
  const { title, fields: given, body, ...text } = context.readMarkdown(file.text());
  const fields = new Map(Object.entries(given));
  function take(...names: string[]) {
    const name = [...fields.keys()].find((one) => names.includes(keyword(one))) ?? "";
    const value = fields.get(name);
    fields.delete(name);
    return value;
  }
  const [folder, ...below] = file.path.split("/");
  const id = textOf(take("id"))?.replace(/^#/, "");
  const number =
    id === undefined
      ? /^(?!\d{4}-\d\d)(\d{1,6})(?:[-_. ]|$)/.exec(stemOf(file.path))?.[1]
      : /^(?:[a-z]\w*-)?(\d+)$/i.exec(id)?.[1];
  const [criteria, kept] = [take("criteria"), take("imported")];
  const links = { needs: listOf(take("needs"), /[,;]|\s+(?=#?\d+(?:[\s,;]|$))/), parent: textOf(take("parent")) };
  const record: SpecRecord = {
    where: file.path,
    key: below.join("/") || file.path,
    // A file that comes alone has no folder to tell it from others of its name.
    scope: below.length > 0 ? folder : (selection ?? title),
    id: Number(number) || undefined,
    title,
    ...(take("verbatim") === "true" ? { description: body.replace(/\n$/, ""), criteria: criteriaOf(criteria) } : text),
    status: textOf(take("status", "state")),
    priority: textOf(take("priority")),
    labels: listOf(take("labels")),
    repositories: listOf(take("repositories"), /[\s,;]+/),
    order: Number(textOf(take("order"))) || undefined,
    needsReview: take("needsreview") === "true",
    createdAt: textOf(take("createdat")),
    updatedAt: textOf(take("updatedat")),
    addenda: [take("addenda") ?? []].flat(),
  };
  record.fields = {
    ...(typeof kept === "object" ? kept : kept !== undefined && { imported: kept }),
    ...(id !== undefined && id !== number && { id }),
    ...Object.fromEntries(fields),
  };
  return { record, links, names: [id, number && `${Number(number)}`, stemOf(file.path), title] };
}

export function readFolder(files: readonly ImportFile[], context: ImporterContext): Reading {
  const skipped: Skipped[] = [];
  // Files that were chosen together can need each other, as those of a folder can.
  const selection = files.length > 1 ? `${files[0]?.path} and ${files.length - 1} more` : undefined;
  const specs = files.flatMap((file) => {
    try {
      return readFile(file, selection, context);
    } catch (error) {
      skipped.push({ where: file.path, reason: error instanceof Error ? error.message : String(error) });
      return [];
    }
  });

  // A number goes before a file's name, and that before a title. What two files share names neither.
  const indexes = [0, 1, 2, 3].map((kind) => {
    const keys = new Map<string, string | undefined>();
    for (const { record, names } of specs) {
      const name = keyword(names[kind] ?? "");
      if (name) keys.set(name, keys.has(name) ? undefined : record.key);
    }
    return keys;
  });
  const isNumbered = specs.some(({ record }) => record.id !== undefined);
  function keyOf(name: string) {
    const spellings = [name.replace(/^#?0+(?=\d+$)/, ""), stemOf(name)].map(keyword);
    return indexes.flatMap((keys) => spellings.flatMap((one) => keys.get(one) ?? []))[0] ?? name;
  }
  // Where no file has a number, one means what it does in any spec file: a spec of the project.
  const needOf = (name: string) =>
    !isNumbered && /^#?\d{1,15}$/.test(name) ? Number(name.replace("#", "")) : keyOf(name);
  const records = specs.map(({ record, links }) => ({
    ...record,
    needs: links.needs.map(needOf),
    parent: links.parent && keyOf(links.parent),
  }));
  return { records, skipped };
}
