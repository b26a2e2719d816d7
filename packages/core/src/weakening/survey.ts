import type { Command } from "../verification/command.ts";
import type { Change, Workspace } from "../workspaces/workspace.ts";
import { compareTests, type TestChanges } from "./compare.ts";
import { configurationChange, isCiOrHook, mayConfigureChecks } from "./configuration.ts";
import { isNamedAsTest, mayHoldTests, type Revised } from "./files.ts";
import { changedScripts } from "./scripts.ts";

const MAX_FILE_BYTES = 1_000_000;
const MAX_TOTAL_BYTES = 4_000_000;

export interface Survey extends TestChanges {
  baseHasTests: boolean;
}

type Files = Awaited<ReturnType<Workspace["filesIn"]>>;

/** Test files that have only moved need no reading, however many they are. */
function movedUnchanged(changes: readonly Change[], old: Files, now: Files) {
  const keyOf = (path: string, files: Files) => `${isNamedAsTest(path)} ${files.get(path)?.object}`;
  const tests = changes.filter(({ path }) => mayHoldTests(path) && !mayConfigureChecks(path));
  const arrivals = new Map(
    tests.filter(({ status }) => status === "added").map(({ path }) => [keyOf(path, now), path]),
  );
  const moved = new Set<string>();
  for (const { path } of tests.filter(({ status }) => status === "deleted")) {
    const target = arrivals.get(keyOf(path, old));
    if (target !== undefined && !moved.has(target)) moved.add(path).add(target);
  }
  return moved;
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/** What a change does to the tests and to the checks themselves, read from git alone. */
export async function surveyTests(
  workspace: Pick<Workspace, "filesIn" | "readFiles">,
  {
    base,
    tree,
    changes,
    checks,
  }: { base: string; tree: string; changes: readonly Change[]; checks: readonly Command[] },
): Promise<Survey> {
  const changed = new Set(changes.map(({ path }) => path));
  const [old, now] = await Promise.all([workspace.filesIn(base), workspace.filesIn(tree)]);
  const sizeOf = (path: string) => Math.max(old.get(path)?.bytes ?? 0, now.get(path)?.bytes ?? 0);
  const unread: string[] = [];
  let room = MAX_TOTAL_BYTES;

  async function read(paths: string[]): Promise<Revised[]> {
    const fits = (path: string) => sizeOf(path) <= MAX_FILE_BYTES && (room -= sizeOf(path)) >= 0;
    const readable = paths.filter((path) => fits(path) || (changed.has(path) && old.has(path) && !unread.push(path)));
    const objects = readable.flatMap((path) => [old.get(path)?.object ?? [], now.get(path)?.object ?? []].flat());
    const texts = await workspace.readFiles([...new Set(objects)]);
    const textOf = (file: { object: string } | undefined) => (file && texts.get(file.object)) ?? null;
    return readable.map((path) => ({ path, before: textOf(old.get(path)), after: textOf(now.get(path)) }));
  }

  const moved = movedUnchanged(changes, old, now);
  const files = await read(
    [...changed].filter((path) => !moved.has(path) && (mayHoldTests(path) || mayConfigureChecks(path))),
  );
  const known = new Map(files.map((file) => [file.path, file]));
  const scripts = await changedScripts(checks, changed, async (path) => {
    const file = known.get(path) ?? (await read([path]))[0] ?? { path, before: null, after: null };
    known.set(path, file);
    return file;
  });
  const oldPaths = [...old.keys()];
  const isInNewFolder = (path: string) => !oldPaths.some((other) => other.startsWith(folderOf(path)));
  const baseHasTests = oldPaths.some(mayHoldTests);
  // Where there is no check and no test, a first configuration has nothing to weaken.
  const isFirst = ({ path }: Revised) => checks.length === 0 && !baseHasTests && !old.has(path) && !isCiOrHook(path);
  const configuration = files
    .filter((file) => mayConfigureChecks(file.path) && !isFirst(file))
    .flatMap((file) => configurationChange(file, isInNewFolder(file.path)) ?? []);
  const tests = compareTests(files.filter(({ path }) => mayHoldTests(path)));
  return {
    ...tests,
    weakened: [
      ...scripts,
      ...configuration,
      ...tests.weakened,
      ...unread.map((path) => `${path} was changed, and is too large to be compared`),
    ],
    baseHasTests,
  };
}
