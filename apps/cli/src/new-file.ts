import { writeFileSync } from "node:fs";
import { fromBase64, messageOf } from "@railyard/core/api";
import { wrongCall } from "./exit.ts";

/** Never replaces a file. */
export function writeNewFile(file: string, base64: string) {
  try {
    writeFileSync(file, fromBase64(base64) ?? "", { flag: "wx" });
  } catch (error) {
    throw wrongCall(`${file} cannot be written (${messageOf(error)}). Name a new file in a folder that exists.`);
  }
}
