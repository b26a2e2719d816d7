import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isRefusal, MAX_FILE_BYTES, messageOf, refuse, type TextFile } from "@railyard/core";
import { sha256, walkTo } from "../plain-files.ts";
import { isWithin } from "../worktree/site.ts";
import { decode, encode } from "./encodings.ts";

const OWN_EDITOR = "Open it in your own editor.";

export const isRepository = (folder: string) => existsSync(join(folder, ".git"));

const tooLarge = (what: string) => refuse("file_too_large", `${what} larger than 2 MiB. ${OWN_EDITOR}`);

/** The files below a checkout's root. Nothing here asks git. */
export function filesBelow(root: string, dataFolder: string) {
  /** It holds the owner's token. A sample repository lies within it, and is not meant. */
  function isData(file: string) {
    const data = realpathSync.native(dataFolder);
    return isWithin(data, file) && (data === root || !isWithin(data, root));
  }

  function locate(path: string) {
    const found = walkTo(root, path);
    if (found === "link")
      throw refuse("file_withheld", `${path} is a link, or leads through one. Name the file itself.`);
    if (typeof found === "string")
      throw refuse("file_not_found", `There is no ${path} in ${root}. If a run had it, its story shows that.`);
    if (isData(found.file)) throw refuse("file_withheld", `${path} is in Railyard's data folder, which is not shown.`);
    for (let folder = path; folder !== "" && folder !== "."; folder = dirname(folder))
      if (isRepository(join(root, folder)))
        throw refuse("file_withheld", `${folder} is a repository of its own. Open that as a project to explore it.`);
    return found;
  }

  function read(path: string): TextFile {
    const { file, stats } = locate(path);
    if (!stats.isFile()) throw refuse("file_not_text", `${path} is a folder, or no regular file. Name a file.`);
    if (stats.nlink > 1)
      throw refuse("file_withheld", `${path} is a hard link, which may lead anywhere. ${OWN_EDITOR}`);
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(`${path} is`);
    const bytes = readable(path, () => readFileSync(file));
    const decoded = decode(bytes);
    if (!decoded) throw refuse("file_not_text", `${path} is a binary file. Open it in a program made for it.`);
    return { ...decoded, hash: sha256(bytes), bytes: bytes.length };
  }

  /** Synchronous, so that of two edits in this process the second sees the first. */
  function replace(path: string, expectedHash: string, edit: (text: string) => string): TextFile {
    function current() {
      const found = read(path);
      if (found.hash === expectedHash) return found;
      throw refuse("stale_file", `${path} has changed since it was read, so nothing was written. Read it again.`);
    }
    const { encoding, ...before } = current();
    const text = edit(before.text);
    const bytes = encode(text, encoding);
    if (!bytes)
      throw refuse("file_not_text", `The text has a character that ${path} (${encoding}) cannot hold. Take it out.`);
    if (bytes.length > MAX_FILE_BYTES) throw tooLarge(`${path} would be`);
    const saved = { text, encoding, hash: sha256(bytes), bytes: bytes.length };
    if (saved.hash === expectedHash) return saved;

    const { file, stats } = locate(path);
    const draft = join(dirname(file), `.railyard-edit-${randomUUID()}`);
    try {
      // A rename would go over a read-only file, and root may write to any.
      if ((stats.mode & 0o222) === 0) throw new Error("it is read-only");
      accessSync(file, constants.W_OK);
      writeFileSync(draft, bytes, { flag: "wx", mode: 0o600, flush: true });
      const { uid, gid } = statSync(draft);
      if (uid !== stats.uid || gid !== stats.gid) chownSync(draft, stats.uid, stats.gid);
      chmodSync(draft, stats.mode & 0o7777);
      // Flushing takes a while, in which another program may have saved.
      current();
      renameSync(draft, file);
      return saved;
    } catch (error) {
      if (isRefusal(error)) throw error;
      const why = messageOf(error);
      throw refuse("file_not_writable", `${path} stays as it was: ${why}. Check its permissions and the disk's room.`);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  return { locate, read, replace, isData };
}

export function readable<Value>(path: string, work: () => Value) {
  try {
    return work();
  } catch (error) {
    throw refuse(
      "file_withheld",
      `${path || "The checkout"} cannot be read (${messageOf(error)}). Check its permissions.`,
    );
  }
}
