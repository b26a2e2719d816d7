import type { Delivery } from "../delivery/delivery.ts";
import { seenFrom } from "../joint/shares.ts";
import type { Repository } from "../projects/project.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import type { EarlierName } from "./checkout.ts";
import type { Chapter } from "./operations.ts";
import { isDenied } from "./paths.ts";
import { placeOf } from "./place.ts";
import type { RecordedChange } from "./record.ts";

/** It goes by the delivery and not by git's history, in which a squash leaves no trace of the run's commit. */
function outcomeOf({ status }: Run, { decision, warnings }: Delivery): Chapter["outcome"] {
  if (status === "failed" || status === "cancelled") return status;
  if (decision === "merged") return warnings.some(({ code }) => code === "not_in_merge") ? "left_out" : "merged";
  return decision === "discarded" ? "discarded" : "undecided";
}

/** Nothing for a run that has been resumed, until it ends again. */
export function chapterOf(reader: Reader, repository: Repository, change: RecordedChange): Chapter | undefined {
  const whole = reader.runs.get(change.runId);
  const run = whole && seenFrom(whole, repository.id);
  const own = run && reader.deliveries.get(run.deliveryId);
  if (!run?.endedAt || !own) return undefined;
  const latest = reader.deliveries.lineage(own.rootId).at(-1) ?? own;
  return {
    ...change,
    ...placeOf(repository),
    title: run.title,
    specs: run.specIds
      .flatMap((id) => reader.specs.get(run.projectId, id) ?? [])
      .map(({ id, title }) => ({ id, title })),
    kind: own.generation === 1 ? "work" : reader.runs.frozen(run.id).merge ? "update" : "revision",
    outcome: outcomeOf(run, latest),
    deliveryId: latest.id,
    prUrl: latest.pullRequest?.url ?? null,
    provider: run.provider,
    at: run.endedAt,
  };
}

const isDropped = ({ outcome }: Chapter) => ["discarded", "failed", "cancelled"].includes(outcome);

/** Oldest first. It goes back through renames, whether a run made them or git's history has them. */
export function storyOf(reader: Reader, repository: Repository, path: string, inHistory: readonly EarlierName[]) {
  const chapters = new Map<string, Chapter>();
  const followed = new Set<string>();
  const names: { path: string; until?: string }[] = [{ path }];
  const follow = (name: (typeof names)[number]) => {
    if (isDenied(name.path) || followed.size === followed.add(name.path).size) return;
    for (const change of reader.stories.of(repository.id, name.path)) {
      const chapter = chapterOf(reader, repository, change);
      if (!chapter || (name.until !== undefined && chapter.at > name.until)) continue;
      chapters.set(`${change.runId} ${change.path}`, chapter);
      if (change.oldPath !== null && change.path === name.path && !isDropped(chapter))
        names.push({ path: change.oldPath, until: chapter.at });
    }
  };
  // A run's rename comes first, because it knows the time better than the commit that merged it.
  const others = [...inHistory];
  for (let name = names.shift(); name; name = names.shift() ?? others.shift()) follow(name);
  const begun = (runId: string) => reader.runs.get(runId)?.createdAt ?? "";
  return [...chapters.values()].toSorted(
    (a, b) => a.at.localeCompare(b.at) || begun(a.runId).localeCompare(begun(b.runId)),
  );
}
