import type { Spec, SpecDraft } from "../specs/spec.ts";
import type { Link } from "../trackers/link.ts";
import type { Entry } from "./entry.ts";
import { type Origin, standsFor } from "./origin.ts";

const textOf = ({ description = "", criteria = [] }: SpecDraft) =>
  JSON.stringify([description.trim(), criteria.map(({ text }) => text)]);

/** Finds the specs that entries are already. No spec stands for two entries. */
export function recogniser(
  specs: ReadonlyMap<number, Spec>,
  origins: readonly Origin[],
  links: readonly Link[],
  format: string,
) {
  const imported = new Set(origins.flatMap((origin) => (origin.format === format ? origin.specId : [])));
  const byKey = new Map<string, Origin[]>();
  for (const origin of origins)
    if (origin.format === format) byKey.set(origin.key, [...(byKey.get(origin.key) ?? []), origin]);
  const inScope = (key: string, scope: string | undefined) =>
    byKey.get(key)?.find((origin) => origin.scope === (scope ?? null));

  const byTitle = new Map(
    origins.flatMap((origin) =>
      origin.format === format ? [[JSON.stringify([origin.scope, origin.title]), origin]] : [],
    ),
  );
  const through = (find: (entry: Entry) => Origin | undefined) => (entry: Entry) => {
    const origin = find(entry);
    const spec = origin && specs.get(origin.specId);
    return spec && { spec, isChanged: origin.digest !== entry.digest };
  };
  // A file that is downloaded again often gets another name.
  const byKeyAndTitle = through(({ record: { key, scope }, draft }) =>
    scope === undefined ? inScope(key, scope) : byKey.get(key)?.find(({ title }) => title === draft.title),
  );
  // A row that is put in moves the numbers of those below it.
  const byTitleAlone = through(({ record: { scope }, draft }) =>
    scope === undefined ? undefined : byTitle.get(JSON.stringify([scope, draft.title])),
  );
  const byKeyAlone = through(({ record }) => inScope(record.key, record.scope));

  const linked = new Map(links.map((link) => [link.issue?.key, link]));
  /** A connected tracker has brought the issue already, and keeps its spec up to date. */
  function byIssue({ record, draft }: Entry) {
    const link = linked.get(record.key);
    const isSame =
      link?.issue && standsFor({ ...record, title: draft.title }, { ...link.issue, title: link.theirs.title });
    const spec = isSame && specs.get(link.specId);
    return spec ? { spec, isChanged: false } : undefined;
  }

  const wholeOf = (draft: SpecDraft) => `${draft.title}\n${textOf(draft)}`;
  const twins = new Map<string, Spec[]>();
  for (const spec of specs.values()) if (!twins.get(wholeOf(spec))?.push(spec)) twins.set(wholeOf(spec), [spec]);

  /** This project's own export, or a file that was run before. */
  function byContent({ record, draft }: Entry, isFree: (spec: Spec) => boolean) {
    const numbered = specs.get(record.id ?? 0);
    if (numbered && isFree(numbered) && numbered.createdAt === record.createdAt && !imported.has(numbered.id))
      return { spec: numbered, isChanged: numbered.title !== draft.title || textOf(numbered) !== textOf(draft) };
    // Two of a tracker's issues are two, however alike.
    const spec = twins
      .get(wholeOf(draft))
      ?.find((one) => isFree(one) && (record.scope !== undefined || !imported.has(one.id)));
    return spec && { spec, isChanged: false };
  }

  return {
    recognise(entries: readonly Entry[]) {
      const known = new Map<Entry, { spec: Spec; isChanged: boolean }>();
      const taken = new Set<number>();
      const isFree = ({ id }: Spec) => !taken.has(id);
      for (const find of [byKeyAndTitle, byIssue, byTitleAlone, byContent, byKeyAlone])
        for (const entry of entries) {
          const found = known.has(entry) ? undefined : find(entry, isFree);
          if (!found || !isFree(found.spec)) continue;
          known.set(entry, found);
          taken.add(found.spec.id);
        }
      return known;
    },
    /** The spec that an earlier import made of a record which this one does not have. */
    earlier: (key: string, scope: string | undefined) => inScope(key, scope)?.specId,
  };
}
