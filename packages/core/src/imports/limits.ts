import { refuse } from "../errors.ts";

/** In base64, this fits into one request. */
export const MAX_IMPORT_BYTES = 20 * 1024 * 1024;
export const MAX_IMPORT_FILES = 10_000;
export const MAX_IMPORT_SPECS = 10_000;

/** Apart from the rest, so that a client can ask before it reads any file. */
export function refuseTooMuch(files: readonly { size: number }[]) {
  if (files.length > MAX_IMPORT_FILES)
    return refuse("invalid_import", "An import takes 10,000 files. Choose a smaller folder.");
  return files.reduce((sum, { size }) => sum + size, 0) > MAX_IMPORT_BYTES
    ? refuse("invalid_import", "An import takes 20 MiB. Split the backlog, or export it with fewer columns.")
    : undefined;
}

/** A path that cannot lead out of the folder that it is put below. */
export const isPlainPath = (path: string) =>
  !/[\\\0]/.test(path) && path.split("/").every((part) => part !== "" && part !== "." && part !== "..");
