import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** Passes over relative folders of the PATH. */
export const findProgram = (name: string, path = "") =>
  path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
