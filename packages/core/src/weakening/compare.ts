import { clip, count } from "../text/clip.ts";
import type { Assertion } from "./assertions.ts";
import type { Escape } from "./escapes.ts";
import { isNamedAsTest, type Revised } from "./files.ts";
import { outline, type Unit } from "./outline.ts";
import { pairUp } from "./pairing.ts";

export interface TestChanges {
  /** Each way in which the tests ask less than they did, as a clause. */
  weakened: string[];
  /** Tests that do something else than they did, and no less. Only a reader can tell whether that is right. */
  rewritten: string[];
  /** The tests that are new, or assert something new. */
  fresh: { path: string; name: string | null }[];
}

const ESCAPE_WORDS: Record<Escape, string> = {
  skip: "is skipped, or allowed to fail",
  only: "is now run alone, which skips the others",
  exit: "ends the process early",
};

const label = ({ path, name }: Unit) => (name === null ? path : `"${clip(name, 80)}" in ${path}`);
const isOutside = ({ name }: Unit) => name === null;
const casesIn = (units: readonly Unit[]) => units.reduce((sum, { cases }) => sum + (cases ?? 0), 0);
const valuesIn = (assertions: readonly Assertion[]) =>
  assertions.flatMap(({ literals }) => literals.map(({ text }) => text));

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

/** How the assertions that a test has gained fall short of those that it has lost, if they do. */
function shortfall(lost: readonly Assertion[], gained: readonly Assertion[]) {
  const firm = gained.filter(({ strength }) => strength !== "loose");
  const values = new Set(valuesIn(firm));
  const keepsValues = lost.every(
    (one) => one.literals.length > 0 && valuesIn([one]).every((value) => values.has(value)),
  );
  // They have become fields of one object, or that has gained a field which cannot be known.
  if (keepsValues && firm.some(({ text }) => /[{[]/.test(text))) return undefined;
  if (lost.length > gained.length) return `lost ${count(lost.length - gained.length, "assertion")}`;
  const exact = (some: readonly Assertion[]) => some.filter(({ strength }) => strength === "exact").length;
  const isLooser =
    exact(lost) > exact(gained) || lost.filter(({ strength }) => strength !== "loose").length > firm.length;
  return isLooser ? "has a looser assertion" : undefined;
}

function hasNewDetour(earlier: Unit, later: Unit) {
  const most = new Map<string, number>();
  for (const { text, detours } of earlier.assertions) most.set(text, Math.max(detours, most.get(text) ?? 0));
  return later.assertions.some(({ text, detours }) => detours > (most.get(text) ?? Infinity));
}

/** A new test may be skipped, and so may a file of new tests. What stops other tests counts anywhere. */
function newEscapes(later: Unit, earlier: Unit | undefined, holdsOldWork: boolean) {
  const kinds: Escape[] = holdsOldWork ? ["only", "exit", "skip"] : ["only", "exit"];
  return kinds
    .filter((kind) => later.escapes[kind] > (earlier?.escapes[kind] ?? 0))
    .map((kind) => `${label(later)} ${ESCAPE_WORDS[kind]}`);
}

/** Compares all changed test files at once, so that what moves between them is not lost. */
export function compareTests(files: readonly Revised[]): TestChanges {
  const before = files.flatMap(({ path, before: text }) => (text === null ? [] : outline(path, text)));
  const after = files.flatMap(({ path, after: text }) => (text === null ? [] : outline(path, text)));
  const { pairs, added } = pairUp(before, after);
  const origins = new Map([...pairs].map(([earlier, later]) => [later, earlier]));
  const [lostIn, gainedIn] = [unmatched(before, after, pairs), unmatched(after, before, origins)];
  const gained = (unit: Unit | undefined) => (unit && gainedIn.get(unit)) ?? [];

  const tables = after.filter((unit) => unit.cases !== null && !isOutside(unit) && gained(unit).length > 0);
  const isInTable = ({ strength, literals }: Assertion) =>
    literals.length > 0 &&
    tables.some(
      (table) =>
        (strength === "loose" || gained(table).some((one) => one.strength !== "loose")) &&
        literals.every(({ text }) => table.words.has(text)),
    );
  const outsideTests = new Set(after.filter(isOutside).flatMap(({ assertions }) => assertions.map(({ text }) => text)));
  /** For a unit without a partner that has lost no assertion. It may have had none, or have become a function that nothing calls. */
  const isGone = ({ name, path, assertions }: Unit) =>
    name === null
      ? assertions.length === 0 && isNamedAsTest(path) && before.every((unit) => unit.path !== path || isOutside(unit))
      : assertions.every(({ text }) => outsideTests.has(text));
  // A list outside the tests may have moved to another file, or into a test.
  const hasFewerInAll = casesIn(after) < casesIn(before);

  function weakness(earlier: Unit, later: Unit | undefined) {
    const lost = lostIn.get(earlier)?.filter((one) => !isInTable(one)) ?? [];
    if (!later) return lost.length > 0 || isGone(earlier) ? "was removed" : undefined;
    if (!isOutside(later) && isNamedAsTest(earlier.path) && !isNamedAsTest(later.path))
      return `moved to ${later.path}, which is not named as a test file`;
    if (hasNewDetour(earlier, later)) return "can now pass without reaching its assertions";
    const hasFewerCases = (later.cases ?? Infinity) < (earlier.cases ?? 0) && (hasFewerInAll || !isOutside(later));
    return shortfall(lost, gained(later)) ?? (hasFewerCases ? "covers fewer cases" : undefined);
  }

  const [weakened, rewritten]: [string[], string[]] = [[], []];
  for (const earlier of before) {
    const later = pairs.get(earlier);
    const found = weakness(earlier, later);
    const isEdited = later && !isOutside(later) && later.text !== earlier.text && gained(later).length === 0;
    if (found) weakened.push(`${label(earlier)} ${found}`);
    else if (later && (isEdited || lostIn.get(earlier)?.length)) rewritten.push(label(later));
  }
  const withOldTests = new Set([...origins.keys()].map(({ path }) => path));
  for (const later of after) {
    const isOld = isOutside(later)
      ? withOldTests.has(later.path)
      : origins.has(later) || later.assertions.length > gained(later).length;
    weakened.push(...newEscapes(later, origins.get(later), isOld));
  }

  const isNew = (unit: Unit) => unit.assertions.length === 0 && !isOutside(unit) && added.has(unit);
  const hasNewCases = (unit: Unit) => !isOutside(unit) && (unit.cases ?? 0) > (origins.get(unit)?.cases ?? Infinity);
  const fresh = after.filter((unit) => gained(unit).length > 0 || isNew(unit) || hasNewCases(unit));
  return { weakened, rewritten, fresh: fresh.map(({ path, name }) => ({ path, name })) };
}
