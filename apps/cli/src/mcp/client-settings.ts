import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { refuse } from "@railyard/core/api";
// Its main entry loads its parts in a way that no bundler can follow.
import { applyEdits, modify, parse as parseJson, type ParseError } from "jsonc-parser/lib/esm/main.js";
import { parse as parseToml, stringify } from "smol-toml";
import type { Installation } from "../server-process.ts";

type Table = Record<string, unknown>;

interface Format {
  key: string;
  parse(text: string): unknown;
  /** Changes no other line. */
  edit(text: string, server: Table): string;
}

const json: Format = {
  key: "mcpServers",
  parse(text) {
    const errors: ParseError[] = [];
    const value: unknown = text.trim() ? parseJson(text, errors) : {};
    if (errors.length > 0) throw new Error("It is not JSON");
    return value;
  },
  edit: (text, server) =>
    applyEdits(
      text,
      modify(text, ["mcpServers", "railyard"], server, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    ),
};

/** A table's heading and lines, without the comments that stand before the next. */
const OWN_TABLES = /^\[mcp_servers\.railyard(\.\w+)?\].*(\n+(#.*\n+)*[^[#\n].*)*\n*/gm;

const toml: Format = {
  key: "mcp_servers",
  parse: parseToml,
  edit(text, server) {
    const others = text.replaceAll("\r\n", "\n").replace(OWN_TABLES, "").trimEnd();
    const all = `${others}\n\n${stringify({ mcp_servers: { railyard: server } }).trim()}\n`.trimStart();
    return text.includes("\r\n") ? all.replaceAll("\n", "\r\n") : all;
  },
};

const formatOf = (file: string) => (file.endsWith(".toml") ? toml : json);

/** It holds no secret: the bridge reads its token from the data folder. */
const serverOf = ({ entry, home }: Installation) => ({
  command: process.execPath,
  args: [entry, "mcp"],
  env: { RAILYARD_HOME: home },
});

export const settingsText = (file: string, installation: Installation) =>
  formatOf(file).edit("", serverOf(installation)).trim();

function asTable(value: unknown): Table {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw new Error("It is no table");
  return value as Table;
}

/** The text with Railyard's entry, or undefined unless all else is shown to mean what it did. */
function edited(format: Format, text: string, installation: Installation) {
  const read = (source: string) => asTable(structuredClone(format.parse(source)));
  try {
    const before = read(text);
    const servers = asTable(before[format.key] ?? {});
    const old = asTable(servers.railyard ?? {});
    const own = serverOf(installation);
    // An entry for the HTTP address has nothing that a program could use.
    const railyard = "command" in old ? { ...old, ...own, env: { ...asTable(old.env ?? {}), ...own.env } } : own;
    const after = format.edit(text, railyard);
    return isDeepStrictEqual(read(after), { ...before, [format.key]: { ...servers, railyard } }) ? after : undefined;
  } catch {
    return undefined;
  }
}

export function installSettings(path: string, installation: Installation) {
  const exists = existsSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  const file = exists ? realpathSync(path) : isLink ? resolve(dirname(path), readlinkSync(path)) : path;
  const text = edited(formatOf(path), exists ? readFileSync(file, "utf8") : "", installation);
  if (text === undefined)
    throw refuse(
      "invalid_settings",
      `${path} is not well formed, or cannot be edited safely, and was left as it is. Correct it, or add what this command prints without --install.`,
    );
  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, text, { mode: exists ? statSync(file).mode : 0o600, flush: true });
  renameSync(draft, file);
}
