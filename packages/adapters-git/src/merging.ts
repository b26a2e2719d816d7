interface Merge {
  ended: Promise<unknown>;
  isOver: boolean;
}

/** The latest merge into a checkout, by git folder. */
const merges = new Map<string, Merge>();

/** Git changes the files first and the branch last, and in between the checkout looks edited. */
export function whileMerging<Value>(gitDir: string, merging: Promise<Value>) {
  const merge: Merge = { ended: Promise.allSettled([merging]).then(() => (merge.isOver = true)), isOver: false };
  merges.set(gitDir, merge);
  return merging;
}

/** Reads again until no merge of Railyard's has overlapped with the reading. */
export async function betweenMerges<Value>(gitDir: string, read: (isFirst: boolean) => Promise<Value>) {
  for (let isFirst = true; ; isFirst = false) {
    const before = merges.get(gitDir);
    const wasOver = before?.isOver ?? true;
    const value = await read(isFirst);
    if (wasOver && merges.get(gitDir) === before) return value;
    await merges.get(gitDir)?.ended;
  }
}
