import { toBase64 } from "../attachments/base64.ts";
import { MAX_ATTACHMENT_BYTES } from "../attachments/attachment.ts";
import { isPlainPath, MAX_IMPORT_BYTES, MAX_IMPORT_FILES, refuseTooMuch } from "./limits.ts";
import type { SentFile } from "./operations.ts";

/** A file on the client's machine. */
export interface LocalFile {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

export const hasExtension = (path: string, extensions: readonly string[]) =>
  extensions.some((extension) => path.toLowerCase().endsWith(`.${extension}`));

/** What a walk through a chosen folder leaves out. */
export const isPassedOver = (name: string) =>
  name === "node_modules" || name === "attachments" || (name.startsWith(".") && name !== ".specrails");

export async function encodeFiles(files: readonly LocalFile[]) {
  const refusal = refuseTooMuch(files);
  if (refusal) throw refusal;
  const sent: SentFile[] = [];
  for (const file of files) sent.push({ path: file.path, content: toBase64(await file.read()) });
  return sent;
}

/** As many of the attachments that a report names as can be found, and as fit beside the files. */
export function encodeAttachments(
  files: readonly LocalFile[],
  missing: readonly string[],
  find: (path: string) => LocalFile | undefined,
) {
  let room = files.reduce((left, { size }) => left - size, MAX_IMPORT_BYTES);
  const found = missing.filter(isPlainPath).flatMap((path) => {
    const file = find(path);
    if (!file || file.size > Math.min(room, MAX_ATTACHMENT_BYTES)) return [];
    room -= file.size;
    return { ...file, path };
  });
  return encodeFiles(found.slice(0, MAX_IMPORT_FILES));
}
