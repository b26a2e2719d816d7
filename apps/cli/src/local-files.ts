import { readdirSync, realpathSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { hasExtension, isPassedOver, type LocalFile, messageOf, refuse } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";
import { statOf } from "./text-file.ts";

const MAX_FOLDERS = 10_000;

const unreadable = (path: string, error: unknown) =>
  refuse("invalid_import", `${path} cannot be read (${messageOf(error)}). Check its permissions.`);

const localFile = (place: string, path: string, size: number): LocalFile => ({
  path,
  size,
  read: () => readFile(place).catch((error: unknown) => Promise.reject(unreadable(place, error))),
});

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw unreadable(folder, error);
  }
}

/** A file, or those in a folder that have one of the extensions. Links inside a folder are not followed, but named. */
export function filesAt(given: string, extensions: readonly string[]) {
  const [stats, root] = [statOf(given), resolve(given)];
  if (stats?.isFile()) return { files: [localFile(root, basename(root), stats.size)], links: [] };
  if (!stats?.isDirectory()) throw wrongCall(`There is no file or folder ${given}. Check the path.`);
  const [files, links, folders]: [LocalFile[], string[], string[]] = [[], [], [""]];
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS)
      throw refuse("invalid_import", `${given} has over 10,000 folders. Choose a smaller one.`);
    for (const entry of entriesOf(join(root, folder))) {
      const below = join(folder, entry.name);
      const [place, path] = [join(root, below), join(basename(root), below)];
      if (isPassedOver(entry.name)) continue;
      if (entry.isDirectory()) folders.push(below);
      else if (entry.isSymbolicLink()) links.push(path);
      else if (entry.isFile() && hasExtension(path, extensions))
        files.push(localFile(place, path, statOf(place)?.size ?? 0));
    }
  }
  if (files.length === 0)
    throw refuse(
      "invalid_import",
      `${given} has no file that ends in ${extensions.join(", ")}. Choose another folder.`,
    );
  return { files, links };
}

/** In or beside what is imported, or where specrails keeps it: beside the `workspace` that has the store. */
export function attachmentsFolderOf(given: string) {
  const start = statOf(given)?.isDirectory() ? resolve(given) : dirname(resolve(given));
  return [start, start.replace(/\/workspace(?:\/\.specrails)?$/, "")]
    .map((folder) => join(folder, "attachments"))
    .find((folder) => statOf(folder)?.isDirectory());
}

/** Only a file that really lies in the folder, because it is the imported file that names it. */
export function fileBelow(folder: string, path: string) {
  const place = join(folder, path);
  const stats = statOf(place);
  return stats?.isFile() && realpathSync(place).startsWith(`${realpathSync(folder)}/`)
    ? localFile(place, path, stats.size)
    : undefined;
}
