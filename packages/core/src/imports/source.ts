import { fromBase64 } from "../attachments/base64.ts";
import { describeIssues, isRefusal, messageOf, refuse } from "../errors.ts";
import { readMarkdown } from "../specs/markdown.ts";
import { count, listSome } from "../text/clip.ts";
import { decodeText, guessedEncoding } from "../text/decode.ts";
import { type Importer, type ImporterContext, type ImportFile, readingSchema } from "./importer.ts";
import { MAX_IMPORT_SPECS, refuseTooMuch } from "./limits.ts";
import type { SentFile } from "./operations.ts";
import { hasExtension } from "./upload.ts";

export const invalidImport = (message: string) => refuse("invalid_import", message);

export const importerContext: ImporterContext = {
  readMarkdown(text) {
    const spec = readMarkdown(text);
    if (isRefusal(spec)) throw spec;
    return spec;
  },
};

export const findImporter = (importers: readonly Importer[], format: string) =>
  importers.find(({ id }) => id === format.toLowerCase()) ??
  invalidImport(`There is no such format as "${format}". Choose one of: ${importers.map(({ id }) => id).join(", ")}.`);

/** Throws a refusal for what is not base64. */
export const bytesOf = (files: readonly SentFile[]) =>
  new Map(
    files.map(({ path, content }) => {
      const bytes = fromBase64(content);
      if (!bytes) throw invalidImport(`The content of ${path} is not base64. Encode the file's bytes.`);
      return [path, bytes];
    }),
  );

function open(path: string, bytes: Uint8Array, guessed: Set<string>): ImportFile {
  let decoded: ReturnType<typeof decodeText> | undefined;
  function text() {
    decoded ??= decodeText(bytes);
    if (decoded.text.includes("\0"))
      throw invalidImport(
        `${path} has zero bytes in it, as a workbook or UTF-16 without a mark does. Save it as UTF-8.`,
      );
    if (decoded.isGuess) guessed.add(path);
    return decoded.text;
  }
  return { path, bytes, text };
}

function refuseUnknown(importers: readonly Importer[], files: readonly ImportFile[]) {
  const names = listSome(
    importers.map(({ name }) => name),
    20,
  );
  const [only] = files.length === 1 ? files : [];
  if (only && hasExtension(only.path, ["xlsx", "xls", "ods", "numbers"]))
    return invalidImport(`${only.path} is a workbook. Save its sheet as "CSV UTF-8", and import that.`);
  return invalidImport(
    `${only ? `${only.path} is in no` : "None of the files is in a"} format that is known: ${names}.`,
  );
}

function choose(importers: readonly Importer[], files: ImportFile[], format: string | undefined) {
  const named = format === undefined ? undefined : findImporter(importers, format);
  if (isRefusal(named)) throw named;
  for (const importer of named ? [named] : importers) {
    const own = importer.recognise(files.filter(({ path }) => hasExtension(path, importer.extensions)));
    if (own.length > 0) return { importer, own };
  }
  if (named && files.length === 1) return { importer: named, own: files };
  throw refuseUnknown(named ? [named] : importers, files);
}

/** Has the right format read the files. Whatever goes wrong with that rejects as a refusal. */
export async function readSource(importers: readonly Importer[], sent: readonly SentFile[], format?: string) {
  const guessed = new Set<string>();
  const files = [...bytesOf(sent)]
    .map(([path, bytes]) => open(path, bytes, guessed))
    .toSorted((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  const refusal = refuseTooMuch(files.map(({ bytes }) => ({ size: bytes.length })));
  if (refusal) throw refusal;
  if (files.length === 1 && files[0]?.bytes.length === 0)
    throw invalidImport(`${files[0].path} is empty. Export or save it again.`);
  try {
    const { importer, own } = choose(importers, files, format);
    const reading = readingSchema.safeParse(await importer.read(own, importerContext));
    if (!reading.success)
      throw invalidImport(
        `The format "${importer.id}" has a fault: ${describeIssues(reading.error)}. Tell its author.`,
      );
    const { records, skipped = [], notes = [] } = reading.data;
    if (records.length > MAX_IMPORT_SPECS) throw invalidImport("An import takes 10,000 specs. Split the backlog.");
    const read = new Set(own.map(({ path }) => path));
    const others = files.map(({ path }) => path).filter((path) => !read.has(path));
    const unread = {
      where: listSome(others, 3),
      reason: `${count(others.length, "file")} not read as ${importer.name}.`,
    };
    return {
      format: { id: importer.id, name: importer.name },
      name: listSome([...new Set(own.map(({ path }) => path.split("/", 1).join()))], 3),
      records,
      skipped: others.length > 0 ? [...skipped, unread] : skipped,
      notes: [...[...guessed].filter((path) => read.has(path)).map(guessedEncoding), ...notes],
    };
  } catch (error) {
    throw isRefusal(error) && error.code === "invalid_import" ? error : invalidImport(messageOf(error));
  }
}

export type Source = Awaited<ReturnType<typeof readSource>>;
