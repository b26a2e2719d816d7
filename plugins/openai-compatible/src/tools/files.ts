import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { isUtf8 } from "node:buffer";
import { dirname } from "node:path";
import { z } from "zod";
import { confine } from "./confine.ts";
import { defineTool, MAX_OUTPUT_CHARACTERS } from "./tool.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const DEFAULT_LINES = 2000;
const MAX_LINE_CHARACTERS = 4000;

const path = z.string().min(1);

/** Opening a pipe or a device could wait for ever. */
async function fileAt(cwd: string, given: string) {
  const { absolute } = await confine(cwd, given);
  const found = await stat(absolute).catch(() => undefined);
  if (found && !found.isFile()) throw new Error(`${given} is not a file. List a folder with Glob.`);
  return { absolute, size: found?.size };
}

async function textAt(cwd: string, given: string) {
  const { absolute, size } = await fileAt(cwd, given);
  if (size === undefined) throw new Error(`${given} does not exist. Find files with Glob.`);
  if (size > MAX_FILE_BYTES) throw new Error(`${given} is larger than 16 MiB. Search it with Grep.`);
  const bytes = await readFile(absolute);
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Error(`${given} is not UTF-8 text.`);
  return { absolute, text: bytes.toString() };
}

export const read = defineTool({
  name: "Read",
  description: "Reads a text file. offset is the first line, counted from 1, and limit the number of lines.",
  input: z.object({ path, offset: z.number().min(0).optional(), limit: z.number().min(1).optional() }),
  async run(input, { cwd }) {
    const { text } = await textAt(cwd, input.path);
    if (text === "") return "The file is empty.";
    const lines = text.split(/(?<=\n)/);
    const first = Math.max(Math.floor(input.offset ?? 1) - 1, 0);
    if (first >= lines.length) throw new Error(`${input.path} has only ${lines.length} lines.`);
    let shown = "";
    let next = first;
    for (const line of lines.slice(first, first + (input.limit ?? DEFAULT_LINES))) {
      if (shown.length > MAX_OUTPUT_CHARACTERS - 2 * MAX_LINE_CHARACTERS) break;
      shown += line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)}[… line cut]\n` : line;
      next++;
    }
    return next < lines.length ? `${shown}[${lines.length - next} more lines. Go on with offset ${next + 1}.]` : shown;
  },
});

export const write = defineTool({
  name: "Write",
  description: "Creates or replaces a file, and creates its folders.",
  input: z.object({ path, content: z.string() }),
  async run(input, { cwd }) {
    const { absolute } = await fileAt(cwd, input.path);
    await mkdir(dirname(absolute), { recursive: true });
    await writeFile(absolute, input.content);
    return `Wrote ${input.path}.`;
  },
});

export const edit = defineTool({
  name: "Edit",
  description: "Replaces old_string in a file with new_string. It must occur exactly once, unless replace_all is true.",
  input: z.object({ path, old_string: z.string().min(1), new_string: z.string(), replace_all: z.boolean().optional() }),
  async run(input, { cwd }) {
    const { absolute, text } = await textAt(cwd, input.path);
    const parts = text.split(input.old_string);
    if (parts.length === 1) throw new Error(`old_string is not in ${input.path}. Read the file, and copy it exactly.`);
    if (parts.length > 2 && !input.replace_all)
      throw new Error(`old_string occurs ${parts.length - 1} times. Give more of the text, or set replace_all.`);
    await writeFile(absolute, parts.join(input.new_string));
    return `Edited ${input.path}.`;
  },
});
