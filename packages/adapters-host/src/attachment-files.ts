import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type AttachmentFiles, refuse } from "@railyard/core";
import { isDiskFull } from "./disk.ts";

/** Each file is named by its id alone, so nothing that a user wrote is part of a path. */
export function attachmentFiles({ root }: { root: string }): AttachmentFiles {
  const pathOf = (id: string) => join(root, id);
  const remove = (id: string) => rm(pathOf(id), { force: true });
  return {
    pathOf,
    remove,
    read: async (id) => (existsSync(pathOf(id)) ? readFile(pathOf(id)) : null),
    async save(id, content) {
      try {
        await mkdir(root, { recursive: true, mode: 0o700 });
        await writeFile(pathOf(id), content, { mode: 0o600, flush: true });
      } catch (error) {
        await remove(id);
        throw isDiskFull(error)
          ? refuse("disk_full", "The disk is full. Free some space, then attach it again.")
          : error;
      }
    },
  };
}
