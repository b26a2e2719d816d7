import * as Effect from "effect/Effect";
import { changedFiles } from "../delivery/changes.ts";
import { refuse } from "../errors.ts";
import { seenFrom } from "../joint/shares.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { privateKeysIn } from "../secrets/formats.ts";
import { MASK } from "../secrets/mask.ts";
import { secretsIn } from "../secrets/scan.ts";
import { clip } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import { recordRun, spanOf } from "./chronicle.ts";
import type { Chapter } from "./operations.ts";
import { isDenied } from "./paths.ts";
import type { Located } from "./place.ts";
import { chapterOf } from "./story.ts";

const MOST_LINES = 2000;
const MOST_CHARACTERS = 256_000;
/** Beyond this, git is not even asked. */
const MOST_CHANGED_LINES = 100_000;

function masked(path: string, text: string) {
  const values = [
    ...secretsIn(path, text, []).map(({ value }) => value),
    ...privateKeysIn(text).flatMap(({ lines }) => lines),
  ];
  return [...new Set(values)].filter(Boolean).reduce((rest, value) => rest.replaceAll(value, MASK), text);
}

const without = (why: string) => ({ whole: "", partial: [why] });

async function patchOf({ checkout }: Located, span: { from: string; to: string }, chapter: Chapter) {
  const { path, oldPath, added, removed } = chapter;
  const paths = oldPath === null ? [path] : [oldPath, path];
  if (paths.some(isDenied)) return without("The patch is withheld, because one of the file's names may mean secrets.");
  const tooLarge = without(`The patch is too large to show. See \`git diff ${span.from} ${span.to}\`.`);
  if (added + removed > MOST_CHANGED_LINES) return tooLarge;
  const patch = await checkout.patch(span.from, span.to, paths);
  if (patch === null) return without("Git no longer has the patch: the run's refs below refs/railyard/ are gone.");
  const { hunks = "" } = changedFiles(patch, path)[0] ?? {};
  return hunks === null ? tooLarge : { whole: hunks, partial: [] };
}

/** What one run did to one file. `patchId` is the same wherever and by whichever run those lines were changed. */
export const findChange = Effect.fnUntraced(function* (
  ports: Ports,
  located: Located,
  { runId, path }: { runId: string; path: string },
) {
  const { read } = ports.store;
  const { project, repository } = located;
  if (read.stories.unrecorded(project.id).includes(runId)) yield* promised(() => recordRun(ports, project, runId));
  const { run, chapter } = yield* rule(() => {
    const own = read.stories.of(repository.id, path).filter((one) => one.runId === runId);
    const change = own.find((one) => one.path === path) ?? own[0];
    const [whole, found] = [read.runs.get(runId), change && chapterOf(read, repository, change)];
    return whole && found
      ? { run: seenFrom(whole, repository.id), chapter: found }
      : refuse("change_not_found", `No ended run ${runId} changed ${path}. The file's story lists those that did.`);
  });
  const { whole, partial } = yield* promised(() => patchOf(located, spanOf(read, run), chapter));
  // Masked before the last cut, since half a secret is not recognised.
  const start = masked(path, whole.slice(0, 2 * MOST_CHARACTERS));
  const hunks = clip(start.split("\n", MOST_LINES).join("\n"), MOST_CHARACTERS);
  const isCut = hunks !== start || whole.length > 2 * MOST_CHARACTERS;
  return {
    chapter,
    hunks,
    partial: isCut ? ["Only the start of the patch is shown: 2,000 lines, or 256,000 characters."] : partial,
    patchId: digest([chapter.path, chapter.oldPath, chapter.status, whole.replace(/^@@ .*$/gm, "@@")]),
  };
});

export type Change = Effect.Success<ReturnType<typeof findChange>>;
