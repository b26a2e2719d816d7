import type { Unit } from "./outline.ts";

const MIN_LIKENESS = { inOneFile: 0.3, elsewhere: 0.6 };
/** Likeness is worked out for every pair, so only this many leftovers get it. */
const MAX_COMPARED = 500;

const assertionsOf = ({ assertions }: Unit) => assertions.map(({ text }) => text).join("\n");

/** Surest first. A test without a key for one of them is not paired by it. */
const KEYS: ((unit: Unit) => string)[] = [
  ({ path, name, text }) => `${path}\0${name}\0${text}`,
  ({ name, text }) => `${name === null}\0${text}`,
  ({ path, name }) => `${path}\0${name}`,
  ({ name }) => name ?? "",
  assertionsOf,
];

function likeness(a: Unit, b: Unit) {
  if ((a.name === null) !== (b.name === null)) return 0;
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  return shared / (a.words.size + b.words.size - shared);
}

/** Finds each earlier test among the later ones, through renames, moves and edits. */
export function pairUp(before: readonly Unit[], after: readonly Unit[]) {
  const pairs = new Map<Unit, Unit>();
  const free = new Set(after);
  const unpaired = () => before.filter((unit) => !pairs.has(unit));
  function pair(earlier: Unit, later: Unit | undefined) {
    if (later && free.delete(later)) pairs.set(earlier, later);
  }

  for (const keyOf of KEYS) {
    const byKey = new Map<string, Unit[]>();
    for (const unit of [...free].toReversed()) {
      const key = keyOf(unit);
      if (key && !byKey.get(key)?.push(unit)) byKey.set(key, [unit]);
    }
    for (const unit of unpaired()) pair(unit, byKey.get(keyOf(unit))?.pop());
  }
  const candidates = [...free].slice(0, MAX_COMPARED);
  const alike = unpaired()
    .slice(0, MAX_COMPARED)
    .flatMap((earlier) => candidates.map((later) => ({ earlier, later, score: likeness(earlier, later) })))
    .filter(
      ({ earlier, later, score }) => score >= MIN_LIKENESS[earlier.path === later.path ? "inOneFile" : "elsewhere"],
    )
    .toSorted((a, b) => b.score - a.score);
  for (const { earlier, later } of alike) if (!pairs.has(earlier)) pair(earlier, later);
  return { pairs, added: free };
}
