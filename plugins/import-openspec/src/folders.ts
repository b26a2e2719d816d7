/** The files below each folder, whose name ends in a slash. */
export function filesByFolder<File extends { path: string }>(files: readonly File[]) {
  const below = new Map<string, File[]>();
  for (const file of files)
    for (const { index } of file.path.matchAll(/\//g)) {
      const folder = file.path.slice(0, index + 1);
      if (!below.get(folder)?.push(file)) below.set(folder, [file]);
    }
  return below;
}
