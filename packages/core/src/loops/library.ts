import { isRefusal, refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { globalSettings } from "../settings/resolve.ts";
import { offeredKinds } from "../steps/offered.ts";
import type { Reader } from "../storage/store.ts";
import { listSome } from "../text/clip.ts";
import { builtInLoops, builtInNames } from "./built-in.ts";
import { fixedConstants } from "./constants.ts";
import { type Definition, definitionSchema, type LoopError, type StoredLoop } from "./definition.ts";
import type { Vocabulary } from "./validate.ts";

export const vocabularyOf = (reader: Reader, { steps }: Pick<Ports, "steps">): Vocabulary => ({
  kinds: offeredKinds(steps.list()),
  constants: new Map([...fixedConstants, ...reader.constants.all().map(({ name, value }) => [name, value] as const)]),
});

export type Entry = Omit<StoredLoop, "updatedAt"> & { updatedAt: string | null; builtIn: boolean };

/** A built-in loop as its author would have written it, under the settings of all projects. */
function builtInEntry(reader: Reader, id: string): Entry | undefined {
  const settings = globalSettings(reader);
  const loop = builtInLoops.get(id)?.({ ...settings, teardown: [] });
  if (!loop) return undefined;
  const definition = definitionSchema.parse({ ...builtInNames[id], steps: loop.steps, edges: loop.edges });
  return { id, draft: definition, published: definition, version: 0, updatedAt: null, builtIn: true };
}

export const allLoops = (reader: Reader): Entry[] => [
  ...[...builtInLoops.keys()].flatMap((id) => builtInEntry(reader, id) ?? []),
  ...reader.loops.all().map((loop) => ({ ...loop, builtIn: false })),
];

export function findLoop(reader: Reader, id: string) {
  const stored = reader.loops.get(id);
  const found = stored ? { ...stored, builtIn: false } : builtInEntry(reader, id);
  if (found) return found;
  const ids = allLoops(reader).map((loop) => loop.id);
  return refuse("loop_not_found", `There is no loop "${id}". Choose one of: ${listSome(ids, 20)}.`);
}

/** The roles that users' loops have, drafts included. */
export const ownRoles = (reader: Reader) =>
  reader.loops
    .all()
    .flatMap(({ draft, published }) => [...draft.steps, ...(published?.steps ?? [])])
    .flatMap(({ kind, config }) => [config.role ?? (kind === "decider" ? kind : undefined), config.like])
    .filter((role) => typeof role === "string");

export const refuseInvalid = ({ name }: Definition, errors: readonly LoopError[]) =>
  errors.length === 0
    ? undefined
    : refuse(
        "invalid_loop",
        `The loop "${name}" is not valid. Correct this:\n${errors.map(({ code, message }) => `- ${message} (${code})`).join("\n")}`,
        { errors },
      );

export function findPublished(reader: Reader, id: string) {
  const found = findLoop(reader, id);
  if (isRefusal(found)) return found;
  return (
    found.published ??
    refuse("loop_not_published", `The loop "${id}" is a draft. Publish it, with \`railyard loops publish ${id}\`.`)
  );
}
