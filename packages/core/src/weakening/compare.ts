import { clip, count } from "../text/clip.ts";
import type { Assertion } from "./assertions.ts";
import { isNamedAsTest, type Revised } from "./files.ts";
import { type Escape, outline, type Unit } from "./outline.ts";
import { pairUp } from "./pairing.ts";

export interface TestChanges {
  /** Each way in which the tests ask less than they did, as a clause. */
  weakened: string[];
  /** Tests that assert something else than they did, and no less. Only a reader can tell whether that is right. */
  rewritten: string[];
  /** The tests that are new, or assert something new. */
  fresh: { path: string; name: string | null }[];
}

const ESCAPE_WORDS: Record<Escape, string> = {
  skip: "is skipped, or allowed to fail",
  only: "is now run alone, which skips the others",
  exit: "ends the process early",
  bypass: "can now pass without reaching its assertions",
};

const label = ({ path, name }: Unit) => (name === null ? path : `"${clip(name, 80)}" in ${path}`);

/** For each unit, its assertions that the other side does not have anywhere. One that has a partner is looked for there first. */
function unmatched(units: readonly Unit[], others: readonly Unit[], partnerOf: Map<Unit, Unit>) {
  const stock = new Map<string, number>();
  for (const { text } of others.flatMap(({ assertions }) => assertions)) stock.set(text, (stock.get(text) ?? 0) + 1);
  function take({ text }: Assertion) {
    const left = stock.get(text) ?? 0;
    stock.set(text, left - 1);
    return left > 0;
  }
  const atLarge = units.map((unit) => {
    const near = new Set(partnerOf.get(unit)?.assertions.map(({ text }) => text));
    return unit.assertions.filter((one) => !(near.has(one.text) && take(one)));
  });
  return new Map(units.map((unit, index) => [unit, atLarge[index]?.filter((one) => !take(one)) ?? []]));
}

const exactIn = (assertions: readonly Assertion[]) => assertions.filter(({ exact }) => exact).length;

/** Compares all changed test files at once, so that what moves between them is not lost. */
export function compareTests(files: readonly Revised[]): TestChanges {
  const before = files.flatMap(({ path, before: text }) => (text === null ? [] : outline(path, text)));
  const after = files.flatMap(({ path, after: text }) => (text === null ? [] : outline(path, text)));
  const { pairs, added } = pairUp(before, after);
  const origins = new Map([...pairs].map(([earlier, later]) => [later, earlier]));
  const [lostIn, gainedIn] = [unmatched(before, after, pairs), unmatched(after, before, origins)];
  const gained = (unit: Unit | undefined) => (unit && gainedIn.get(unit)) ?? [];

  const tables = after.filter((unit) => unit.cases !== null && gained(unit).length > 0);
  const isInTable = ({ exact, literals }: Assertion) =>
    literals.length > 0 &&
    tables.some(
      (table) => (!exact || exactIn(gained(table)) > 0) && literals.every(({ text }) => table.words.has(text)),
    );

  const isOutside = ({ name }: Unit) => name === null;
  const outsideTests = new Set(after.filter(isOutside).flatMap(({ assertions }) => assertions.map(({ text }) => text)));
  /** For a unit without a partner that has lost no assertion. It may have had none, or have become a function that nothing calls. */
  const isGone = ({ name, path, assertions }: Unit) =>
    name === null
      ? assertions.length === 0 && isNamedAsTest(path) && before.every((unit) => unit.path !== path || isOutside(unit))
      : assertions.every(({ text }) => outsideTests.has(text));

  const [weakened, rewritten]: [string[], string[]] = [[], []];
  for (const earlier of before) {
    const later = pairs.get(earlier);
    const lost = lostIn.get(earlier)?.filter((one) => !isInTable(one)) ?? [];
    const fewer = lost.length - gained(later).length;
    if (!later) {
      if (lost.length > 0 || isGone(earlier)) weakened.push(`${label(earlier)} was removed`);
    } else if (later.name !== null && isNamedAsTest(earlier.path) && !isNamedAsTest(later.path))
      weakened.push(`${label(earlier)} moved to ${later.path}, which is not named as a test file`);
    else if (fewer > 0) weakened.push(`${label(earlier)} lost ${count(fewer, "assertion")}`);
    else if (exactIn(lost) > exactIn(gained(later))) weakened.push(`${label(earlier)} has a looser assertion`);
    else if ((later.cases ?? Infinity) < (earlier.cases ?? 0)) weakened.push(`${label(earlier)} covers fewer cases`);
    else if (lost.length > 0) rewritten.push(label(later));
  }

  // A new test may be skipped, and so may a file of new tests. What stops other tests counts anywhere.
  const holdsOldTests = new Set([...origins.keys()].map(({ path }) => path));
  for (const later of after) {
    const earlier = origins.get(later);
    const kinds: Escape[] = ["only", "exit"];
    if (earlier || (later.name === null && holdsOldTests.has(later.path))) kinds.push("skip", "bypass");
    else if (later.assertions.length > gained(later).length) kinds.push("skip");
    for (const kind of kinds.filter((one) => later.escapes[one] > (earlier?.escapes[one] ?? 0)))
      weakened.push(`${label(later)} ${ESCAPE_WORDS[kind]}`);
  }

  const isNew = (unit: Unit) => unit.assertions.length === 0 && unit.name !== null && added.has(unit);
  const hasNewCases = (unit: Unit) => (unit.cases ?? 0) > (origins.get(unit)?.cases ?? Infinity);
  const fresh = after.filter((unit) => gained(unit).length > 0 || isNew(unit) || hasNewCases(unit));
  return { weakened, rewritten, fresh: fresh.map(({ path, name }) => ({ path, name })) };
}
