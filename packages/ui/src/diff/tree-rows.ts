export interface TreeRow {
  path: string;
  name: string;
  depth: number;
  isFolder: boolean;
}

/** Paths in git's order, as the rows of a tree. A folder that holds only a folder shares a row with it. */
export function treeRows(
  paths: readonly string[],
  isFolded: (folder: string) => boolean,
  above = "",
  depth = 0,
): TreeRow[] {
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const child = path.slice(0, path.indexOf("/", above.length) + 1 || undefined);
    groups
      .set(child, groups.get(child) ?? [])
      .get(child)
      ?.push(path);
  }
  return [...groups].flatMap(([child, inside]) => {
    if (!child.endsWith("/")) return { path: child, name: child.slice(above.length), depth, isFolder: false };
    let folder = child;
    for (;;) {
      const deeper = inside[0]?.slice(0, inside[0].indexOf("/", folder.length) + 1);
      if (!deeper || !inside.every((path) => path.startsWith(deeper))) break;
      folder = deeper;
    }
    const row = { path: folder, name: folder.slice(above.length, -1), depth, isFolder: true };
    return isFolded(folder) ? row : [row, ...treeRows(inside, isFolded, folder, depth + 1)];
  });
}
