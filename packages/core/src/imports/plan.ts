import { isRefusal } from "../errors.ts";
import { primaryOf, type Project, repositoryCalled } from "../projects/project.ts";
import { numberCriteria, type Spec } from "../specs/spec.ts";
import type { Reader } from "../storage/store.ts";
import { listSome } from "../text/clip.ts";
import { keyword } from "../text/keyword.ts";
import { addendaOf } from "./belongings.ts";
import { type Entry, type Remark, toEntry } from "./entry.ts";
import type { Skipped } from "./importer.ts";
import { link } from "./links.ts";
import type { ImportReport, Meanings } from "./operations.ts";
import type { Origin } from "./origin.ts";
import { recogniser } from "./recognition.ts";
import { invalidImport, type Source } from "./source.ts";
import { type Glossary, glossary } from "./words.ts";

/** Some tools count in trillions, and every later spec would be numbered after that. */
const MAX_KEPT_ID = 999_999;

/** The records that can become specs, and the others with the reason. */
export function sift(source: Source) {
  const entries = new Map<string, Entry>();
  const skipped: Skipped[] = [...source.skipped];
  for (const record of source.records) {
    const key = JSON.stringify([record.scope, record.key]);
    const [entry, first] = [toEntry(record), entries.get(key)];
    if (isRefusal(entry)) skipped.push({ where: record.where, reason: entry.message });
    else if (first) skipped.push({ where: record.where, reason: `It has the same id as ${first.record.where}.` });
    else entries.set(key, entry);
  }
  if (entries.size > 0 || skipped.length === 0) return { ...source, entries: [...entries.values()], skipped };
  const reasons = skipped.map(({ where, reason }) => `${where}: ${reason}`);
  return invalidImport(`Nothing in ${source.name} can be imported. ${listSome(reasons, 3, " ")}`);
}

type Sifted = Exclude<ReturnType<typeof sift>, Error>;

/** Each keeps its number if that is free. The others follow the highest. */
function numbersFor(taken: ReadonlyMap<number, Spec>, entries: readonly Entry[]) {
  const kept = new Map<number, Entry>();
  let last = [...taken.keys()].at(-1) ?? 0;
  for (const entry of entries) {
    const { id = 0 } = entry.record;
    if (!Number.isInteger(id) || id < 1 || id > MAX_KEPT_ID || kept.has(id) || taken.has(id)) continue;
    kept.set(id, entry);
    last = Math.max(last, id);
  }
  const numberOf = (entry: Entry) => (kept.get(entry.record.id ?? 0) === entry ? entry.record.id : undefined) ?? ++last;
  return entries.map((entry) => ({ entry, id: numberOf(entry) }));
}

function repositoriesOf(entry: Entry, project: Project, remark: Remark) {
  const ids = (entry.record.repositories ?? []).map((name) => {
    const repository = repositoryCalled(project, name);
    if (!repository) remark(entry, `The project has no repository ${name}, so the primary one stands for it.`);
    return (repository ?? primaryOf(project)).id;
  });
  return ids.length > 0
    ? project.repositories.map(({ id }) => id).filter((id) => ids.includes(id))
    : [primaryOf(project).id];
}

const timeOr = (fallback: string, time = "") =>
  /^\d{4}-\d\d-\d\d/.test(time) && Number.isFinite(Date.parse(time)) ? new Date(time).toISOString() : fallback;

function toSpec(entry: Entry, id: number, project: Project, words: Glossary, now: string, remark: Remark): Spec {
  const { record, draft } = entry;
  const status = words.status(record);
  const isUnderWay = status === "in_progress" || status === "on_review";
  if (isUnderWay) remark(entry, "It was in progress or in review. No run here has that work, so it is to do.");
  return {
    id,
    projectId: project.id,
    title: draft.title,
    description: draft.description ?? "",
    criteria: numberCriteria(draft.criteria ?? []),
    status: isUnderWay ? "todo" : status,
    priority: words.priority(record),
    labels: draft.labels ?? [],
    prerequisites: [],
    repositoryIds: repositoriesOf(entry, project, remark),
    attachmentIds: [],
    parentId: null,
    childIds: [],
    needsReview: record.needsReview ?? false,
    ownerRunId: null,
    createdAt: timeOr(now, record.createdAt),
    updatedAt: timeOr(now, record.updatedAt),
  };
}

function originOf({ record, draft, digest }: Entry, spec: Spec, source: Sifted, now: string): Origin {
  const ownWords = (["status", "priority"] as const)
    .filter((field) => record[field]?.trim() && keyword(record[field]) !== keyword(spec[field]))
    .map((field) => [field, record[field]] as const);
  return {
    projectId: spec.projectId,
    specId: spec.id,
    format: source.format.id,
    key: record.key,
    scope: record.scope ?? null,
    title: draft.title,
    digest,
    source: source.name,
    importedAt: now,
    fields: { ...Object.fromEntries(ownWords), ...record.fields },
  };
}

/** What an import would add to the backlog as it stands. It writes nothing. */
export function planImport(reader: Reader, project: Project, source: Sifted, now: string, meanings?: Meanings) {
  const remarks = new Map(source.notes.map((message) => [message, new Set<Entry>()]));
  const remark: Remark = (entry, message) => remarks.set(message, (remarks.get(message) ?? new Set()).add(entry));
  const words = glossary(meanings);
  const stored = new Map(
    reader.specs.page(project.id, { limit: Number.MAX_SAFE_INTEGER }).map((spec) => [spec.id, spec]),
  );
  const links = [...stored.keys()].flatMap((id) => reader.links.ofSpec(project.id, id));
  const backlog = recogniser(stored, reader.origins.of(project.id), links, source.format.id);
  const known = backlog.recognise(source.entries);
  const fresh = source.entries.filter((entry) => !known.has(entry));
  const arrivals = numbersFor(stored, fresh).map(({ entry, id }) => ({
    entry,
    spec: toSpec(entry, id, project, words, now, remark),
  }));

  const specs = new Map(arrivals.map(({ entry, spec }) => [entry, spec]));
  const specOf = (entry: Entry) => (known.get(entry)?.spec ?? specs.get(entry)) as Spec;
  const nameOf = (scope: string | undefined, key: string) => JSON.stringify([scope, key]);
  const ids = new Map(source.entries.map((entry) => [nameOf(entry.record.scope, entry.record.key), specOf(entry).id]));
  const resolve = ({ record: { scope } }: Entry, reference: string | number) =>
    typeof reference === "number"
      ? stored.get(reference)?.id
      : (ids.get(nameOf(scope, reference)) ?? backlog.earlier(reference, scope));
  link(arrivals, resolve, remark);

  function rowOf(entry: Entry): ImportReport["specs"][number] {
    const { id, title, status, priority, criteria, prerequisites } = specOf(entry);
    const { where, id: wanted = id } = entry.record;
    const found = known.get(entry);
    const outcome = !found ? "new" : found.isChanged ? "changed" : "known";
    const renumberedFrom = wanted === id ? null : wanted;
    return { id, title, status, priority, criteria: criteria.length, prerequisites, where, outcome, renumberedFrom };
  }

  for (const [entry, { isChanged }] of known)
    if (isChanged) remark(entry, "It was imported before and reads differently now. The spec is left as it is.");
  for (const { entry, spec } of arrivals)
    if ((entry.record.id ?? spec.id) !== spec.id)
      remark(
        entry,
        "Its number is taken or out of range, so it has a new one. Links follow; mentions in texts do not.",
      );

  return {
    arrivals: arrivals.map(({ entry, spec }) => ({
      entry,
      spec,
      addenda: addendaOf(entry, spec, remark),
      origin: originOf(entry, spec, source, now),
    })),
    remark,
    report: () => ({
      format: source.format,
      imported: arrivals.length,
      specs: source.entries.map(rowOf),
      skipped: source.skipped,
      notes: [...remarks].map(([message, about]) => ({
        message,
        about: [...about].map((one) => `#${specOf(one).id}`),
      })),
      words: words.account(),
    }),
  };
}
