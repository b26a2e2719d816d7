import { z } from "zod";

const MAX_FILE_CHARACTERS = 200_000;
const MAX_TOTAL_CHARACTERS = 8_000_000;
/** For a file that is asked for by itself. */
const MAX_SINGLE_CHARACTERS = 4_000_000;

export const changedFileSchema = z.object({
  path: z.string(),
  /** Where a renamed file was. */
  oldPath: z.string().nullable(),
  status: z.enum(["added", "removed", "renamed", "modified"]),
  /** Git's mode, if that changed or is not that of a plain file. */
  mode: z.string().nullable(),
  binary: z.boolean(),
  added: z.int(),
  removed: z.int(),
  /** The patch from its first `@@`. Null if it is left out for its size. */
  hunks: z.string().nullable(),
});
export type ChangedFile = z.infer<typeof changedFileSchema>;

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Git quotes an unusual path as C would, with its bytes in octal. */
function unquote(name: string) {
  if (!name.startsWith('"')) return name;
  return name.slice(1, -1).replace(/(?:\\[0-7]{3})+|\\(.)/g, (octal, letter: string | undefined) => {
    if (letter !== undefined) return ESCAPES[letter] ?? letter;
    const bytes = octal
      .split("\\")
      .slice(1)
      .map((digits) => Number.parseInt(digits, 8));
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes));
  });
}

function countLines(hunks: string, sign: string) {
  let lines = 0;
  for (let at = -1; (at = hunks.indexOf(`\n${sign}`, at + 1)) >= 0;) lines++;
  return lines;
}

function fileIn(section: string): ChangedFile {
  const start = section.indexOf("\n@@ ");
  const [names = "", ...header] = (start < 0 ? section : section.slice(0, start)).split("\n");
  const hunks = start < 0 ? "" : section.slice(start + 1);
  const field = (name: string) => header.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
  const [from, to] = [field("rename from"), field("rename to")];
  const [created, deleted] = [field("new file mode"), field("deleted file mode")];
  const usual = created ?? deleted ?? field("index")?.split(" ")[1];
  return {
    // Without a rename, the line names the same path twice.
    path: to === undefined ? unquote(names.slice((names.length + 1) / 2)).slice("b/".length) : unquote(to),
    oldPath: from === undefined ? null : unquote(from),
    status: created ? "added" : deleted ? "removed" : to ? "renamed" : "modified",
    mode: field("new mode") ?? (usual === undefined || usual === "100644" ? null : usual),
    binary: field("Binary files") !== undefined,
    added: countLines(hunks, "+"),
    removed: countLines(hunks, "-"),
    hunks,
  };
}

/** Git's patch, file by file. With a path, only that file. */
export function changedFiles(patch: string, only?: string) {
  const files: ChangedFile[] = [];
  for (const file of `\n${patch.replace(/\n$/, "")}`.split("\ndiff --git ").slice(1).map(fileIn)) {
    const last = files.at(-1);
    // A file that becomes a link, or the reverse, comes as a removal and an addition.
    if (last?.path === file.path)
      Object.assign(last, {
        status: "modified",
        mode: file.mode ?? "100644",
        added: file.added,
        binary: last.binary || file.binary,
        hunks: [last.hunks, file.hunks].filter(Boolean).join("\n"),
      });
    else files.push(file);
  }
  let room = MAX_TOTAL_CHARACTERS;
  return files
    .filter(({ path }) => only === undefined || path === only)
    .map((file) => {
      const size = file.hunks?.length ?? 0;
      if (size > Math.min(room, only === undefined ? MAX_FILE_CHARACTERS : MAX_SINGLE_CHARACTERS))
        return { ...file, hunks: null };
      room -= size;
      return file;
    });
}
