import { z } from "zod";
import type { Repository } from "../projects/project.ts";
import type { Variables } from "../settings/environment.ts";
import type { FileChange } from "./record.ts";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

export const entrySchema = z.object({
  path: z.string(),
  /** A link is not followed, and another repository is not entered. */
  type: z.enum(["folder", "file", "link", "repository"]),
});
export type FolderEntry = z.infer<typeof entrySchema>;

export const textFileSchema = z.object({
  /** Without a byte-order mark. */
  text: z.string(),
  /** The SHA-256 of its bytes. */
  hash: z.string(),
  bytes: z.int(),
  /** `latin1` stands for any encoding that is none of the others. */
  encoding: z.enum(["utf-8", "utf-8-bom", "utf-16le", "utf-16be", "latin1"]),
});
export type TextFile = z.infer<typeof textFileSchema>;

/** The files of a user's checkout as they stand, without those that git ignores. It follows no link, and rejects with refusals. */
export interface Checkout {
  /** The empty path is the root. */
  list(folder: string): Promise<FolderEntry[]>;
  /** Tracked or not. Some may have been deleted, or lead through a link. */
  paths(signal: AbortSignal): Promise<string[]>;
  /** Of those, the ones in which git finds the text. */
  holding(text: string, matchCase: boolean, signal: AbortSignal): Promise<{ paths: string[]; complete: boolean }>;
  /** For what `paths` and `holding` gave. */
  isFile(path: string): boolean;
  /** The same. Null for what `read` would refuse. */
  peek(path: string): Promise<string | null>;
  read(path: string): Promise<TextFile>;
  /** Whole or not at all, and only if the file still has that hash. Its encoding, mode and owner are kept. */
  replace(path: string, expectedHash: string, edit: (text: string) => string): Promise<TextFile>;

  /** Between two commits or trees. Null if git no longer has them. */
  changes(from: string, to: string): Promise<FileChange[] | null>;
  patch(from: string, to: string, paths: readonly string[]): Promise<string | null>;
  /** What the file was called in the history of the checked-out commit, and until when. The latest first. */
  earlierNames(path: string, signal: AbortSignal): Promise<{ names: EarlierName[]; complete: boolean }>;
}

export interface EarlierName {
  path: string;
  until: string;
}

export interface Checkouts {
  /** Does no I/O. */
  open(repository: Repository, env: Variables): Checkout;
}
