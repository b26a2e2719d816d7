// A scratch machine as a ZIP file, in which one word stands for the folder that it was in.
import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { attach } from "../../packages/adapters-sqlite/src/attachment.ts";

const ANYWHERE = "/@ROOT@";
const DATABASE = "data/railyard.db";
/** ZIP files hold modes, but fflate does not read them. */
const MODES = "modes.json";

/** Runs SQL on the database of a machine, where it is the schema `data`. Gives the rows of each statement. */
export function withDatabase(root, use) {
  const { connection, close } = attach(join(root, DATABASE));
  function query(sql, ...values) {
    const statement = connection.prepare(sql);
    return sql.startsWith("SELECT") ? statement.all(values) : statement.run(values);
  }
  try {
    return use(query);
  } finally {
    close();
  }
}

const moveDatabase = (root, from, to) =>
  withDatabase(root, (query) => {
    for (const { name: table } of query("SELECT name FROM data.sqlite_schema WHERE type = 'table'"))
      for (const { name } of query("SELECT name FROM pragma_table_info(?, 'data')", table))
        query(
          `UPDATE data."${table}" SET "${name}" = replace("${name}", ?, ?) WHERE instr("${name}", ?)`,
          from,
          to,
          from,
        );
    // Freed pages still hold the old text.
    query("VACUUM data");
  });

/** What has a zero byte is no text, and is left as it is. */
const moved = (bytes, from, to) =>
  bytes.includes(0) ? bytes : Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll(from, to), "latin1");

/** Packs these files and folders of a machine, whose database is then of no more use. Links are left out. */
export function pack(root, names) {
  moveDatabase(root, root, ANYWHERE);
  const files = {};
  const modes = {};
  function add(path) {
    const stats = lstatSync(join(root, path));
    if (stats.isFile()) files[path] = moved(readFileSync(join(root, path)), root, ANYWHERE);
    if (stats.isFile() || stats.isDirectory()) modes[path] = stats.mode & 0o777;
    if (stats.isDirectory()) for (const name of readdirSync(join(root, path))) add(`${path}/${name}`);
  }
  names.forEach(add);
  return zipSync({ ...files, [MODES]: Buffer.from(JSON.stringify(modes)) }, { level: 9 });
}

export function unpack(archive, root) {
  const files = unzipSync(archive);
  for (const [path, mode] of Object.entries(JSON.parse(Buffer.from(files[MODES]).toString()))) {
    if (path in files) writeFileSync(join(root, path), moved(files[path], ANYWHERE, root), { mode });
    else mkdirSync(join(root, path), { mode });
  }
  moveDatabase(root, ANYWHERE, root);
}
