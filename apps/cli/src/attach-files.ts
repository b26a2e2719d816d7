import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Api, MAX_ATTACHMENTS, messageOf, refuse, refuseOversize } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";
import { statOf } from "./text-file.ts";

function readFile(path: string) {
  const stats = statOf(path);
  if (!stats?.isFile()) throw wrongCall(`There is no file ${path}. Check the path.`);
  const refusal = refuseOversize(path, stats.size);
  if (refusal) throw refusal;
  try {
    return { name: basename(path), content: readFileSync(path, "base64") };
  } catch (error) {
    throw refuse("invalid_attachment", `${path} cannot be read (${messageOf(error)}). Check its permissions.`);
  }
}

/** Uploads the files, and gives their ids after the `earlier` ones. */
export async function attachFiles(api: Api, projectId: string, paths: string[] = [], earlier: string[] = []) {
  if (earlier.length + paths.length > MAX_ATTACHMENTS)
    throw refuse("invalid_attachment", `A spec takes ${MAX_ATTACHMENTS} attachments. Leave some out.`);
  const ids = [...earlier];
  for (const file of paths.map(readFile)) ids.push((await api.addAttachment({ projectId, ...file })).id);
  return ids;
}
