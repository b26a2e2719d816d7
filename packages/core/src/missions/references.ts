import { refuse } from "../errors.ts";
import { viewRails } from "../rails/yard.ts";
import { renderSpec } from "../specs/spec.ts";
import type { Reader } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { mentionOf, splitMentions } from "./mentions.ts";
import type { Reference } from "./mission.ts";

const MAX_REFERENCES = 20;
const SUGGESTED = 5;

const railLabel = ({ railIndex, name }: { railIndex: number; name: string | null }) => name ?? `Rail ${railIndex}`;
const numberIn = (id: string) => (/^#?\d{1,9}$/.test(id) ? Number(id.replace("#", "")) : -1);

/** How the thing stands now. Undefined if this project has none, whatever another has. */
export function lookUp(reader: Reader, projectId: string, { type, id }: Pick<Reference, "type" | "id">) {
  const own = <Row extends { projectId: string }>(row: Row | undefined) =>
    row?.projectId === projectId ? row : undefined;
  if (type === "file") return { label: id, about: "A file of the repository." };
  if (type === "spec") {
    const spec = reader.specs.get(projectId, numberIn(id));
    return (
      spec && {
        label: `#${spec.id} ${spec.title}`,
        about: paragraphs(`It is ${spec.status}.`, clip(renderSpec(spec), 8000)),
      }
    );
  }
  if (type === "run") {
    const run = own(reader.runs.get(id));
    return (
      run && { label: run.title, about: paragraphs(`It is ${run.status}.`, clip(run.problem?.message ?? "", 1200)) }
    );
  }
  if (type === "delivery") {
    const delivery = own(reader.deliveries.get(id));
    return (
      delivery && { label: id, about: `It is ${delivery.decision}, for the specs ${delivery.specIds.join(", ")}.` }
    );
  }
  const rail = viewRails(reader, projectId).find(({ railIndex }) => railIndex === numberIn(id));
  return (
    rail && {
      label: railLabel(rail),
      about: `It is ${rail.availability}, with the specs [${rail.specIds.join(", ")}].`,
    }
  );
}

export function referencesIn(reader: Reader, projectId: string, text: string) {
  const named = new Map(
    splitMentions(text).flatMap((part) => (typeof part === "string" ? [] : [[mentionOf(part), part] as const])),
  );
  if (named.size > MAX_REFERENCES)
    return refuse("invalid_request", `A message may name ${MAX_REFERENCES} things after @. Send it in parts.`);
  const references: Reference[] = [];
  for (const [mention, part] of named) {
    const found = lookUp(reader, projectId, part);
    if (!found) return refuse("reference_not_found", `This project has no ${mention}. Correct it, or take the @ away.`);
    references.push({ ...part, label: found.label });
  }
  return references;
}

/** A few of each type. `typed` may begin with a type and a colon. */
export function suggestReferences(reader: Reader, projectId: string, typed: string, files: readonly string[]) {
  const [, only, text = typed] = /^(spec|run|rail|file):(.*)$/.exec(typed) ?? [];
  const matches = ({ id, label }: Reference) => `${id} ${label}`.toLowerCase().includes(text.toLowerCase());
  const limit = only ? 4 * SUGGESTED : SUGGESTED;
  const { specs } = reader.specs.search(projectId, { text, status: text ? undefined : "open", offset: 0, limit });
  const runs = reader.runs.page(projectId, { dismissed: false, limit: 200 });
  const groups: Reference[][] = [
    runs.map(({ id, title }) => ({ type: "run", id, label: title })),
    reader.rails.of(projectId).map((rail) => ({ type: "rail", id: `${rail.railIndex}`, label: railLabel(rail) })),
    files.filter((path) => !/["\n]/.test(path)).map((path) => ({ type: "file", id: path, label: path })),
  ];
  return [
    ...specs.map(({ id, title }): Reference => ({ type: "spec", id: `${id}`, label: `#${id} ${title}` })),
    ...groups.flatMap((group) => group.filter(matches).slice(0, limit)),
  ].filter(({ type }) => type === (only ?? type));
}
