import { z } from "zod";
import type { Repository } from "../projects/project.ts";
import type { Variables } from "../settings/environment.ts";

export const objectIdSchema = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);

/** A part of a file, as base64. */
export interface Piece {
  data: string;
  /** Where the next begins. Null after the last. */
  next: number | null;
}

/** Files as they travel between machines. */
export interface Files {
  /** Null if there is no such file. */
  read(path: string, offset: number): Promise<Piece | null>;
  /** Makes the folders too. At offset 0 it replaces the file. */
  write(path: string, offset: number, data: string): Promise<void>;
  /** The input, output and exit status of the programs that were recorded below a folder, from that folder. */
  recordings(folder: string): Promise<string[]>;
}

/** What a clone needs, beside objects, in order to commit as the user's checkout would. It holds no credential. */
export interface Furnishings {
  objectFormat: string;
  config: [key: string, value: string][];
  /** Paths are from the top of the checkout, and `data` is base64. */
  files: { path: string; data: string; executable: boolean }[];
}

/** One end of a haul. A crate is one git pack, which is called `PACK` in it, with the LFS objects that go with that. */
export interface Hold {
  /**
   * Packs the commits or trees with all that they reach, but for what `have` reaches, unless the crate has been packed. Names
   * their LFS objects.
   */
  pack(request: { crate: string; want: string[]; have: string[] }): Promise<string[]>;
  read(request: { crate: string; name: string; offset: number }): Promise<Piece>;
  discard(request: { crate: string }): Promise<void>;

  /** Those of these LFS objects that are not here. */
  lacks(request: { largeFiles: string[] }): Promise<string[]>;
  write(request: { crate: string; name: string; offset: number; data: string }): Promise<void>;
  /** Takes a crate in, and sets the refs only if all that they and `want` reach is then here. Safe to repeat. */
  unpack(request: { crate: string; want: string[]; refs: Record<string, string> }): Promise<void>;
}

export const PACK = "pack";

/** A repository's objects and refs: the user's on the coordinator, or a worker's clone. Rejects with refusals. */
export interface Storehouse extends Hold {
  /** The refs that begin with these, newest first. A clone that has not been made has none. */
  refs(prefixes: readonly string[]): Promise<Record<string, string>>;
  furnishings(): Promise<Furnishings>;
  /** Makes the clone if it is missing. */
  furnish(furnishings: Furnishings): Promise<void>;
  /** False, and nothing changes, if the branch is checked out or is at none of these commits. A missing one is made. */
  placeBranch(branch: string, commit: string, from: readonly string[]): Promise<boolean>;
  /** A branch that a worktree has stays, unless `force` takes it from there. No file changes. */
  dropBranch(branch: string, options: { force: boolean }): Promise<void>;
}

export interface Freight {
  /** Does no I/O. */
  open(repository: Repository, env: Variables): Storehouse;
  /** Where a worker keeps its clone of the coordinator's repository. */
  cloneOf(repository: Repository): Repository;
  /** The ids of the worktrees in the data folder. */
  worktrees(): Promise<string[]>;
}

/** Brings objects from one end to the other, and then sets refs there. */
export async function haul(
  from: Hold,
  to: Hold,
  order: { crate: string; want: string[]; have: string[]; refs: Record<string, string> },
) {
  const { crate, want, have, refs } = order;
  const largeFiles = await from.pack({ crate, want, have });
  try {
    for (const name of [PACK, ...(largeFiles.length > 0 ? await to.lacks({ largeFiles }) : [])])
      for (let offset: number | null = 0; offset !== null;) {
        const { data, next }: Piece = await from.read({ crate, name, offset });
        await to.write({ crate, name, offset, data });
        offset = next;
      }
    await to.unpack({ crate, want, refs });
  } finally {
    await from.discard({ crate });
  }
}

/** Where a run's work is kept. A worker may set these refs on the coordinator, and no others. */
export const refPrefixesOf = (runId: string) => [`refs/railyard/snapshots/${runId}/`, `refs/railyard/kept/${runId}/`];
export const RECEIPT_REFS = "refs/railyard/receipts/";
