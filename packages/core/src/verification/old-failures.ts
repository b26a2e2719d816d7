import { z } from "zod";
import { withoutNoise } from "../recovery/same-failure.ts";
import { listSome } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import { type CommandResult, succeeded } from "./command.ts";

/** What a failed check can be known by again. */
export const failureSchema = z.object({
  run: z.string(),
  cwd: z.string().optional(),
  tree: z.string(),
  exitCode: z.int().nullable(),
  /** Null unless the output names every test that failed. */
  tests: z.array(z.string()).nullable(),
  /** A fingerprint of its exit and its output. */
  print: z.string(),
});
export type Failure = z.infer<typeof failureSchema>;

function failureOf({ run, cwd, tests, exitCode, output }: CommandResult, tree: string): Failure {
  const named = tests?.allNamed && tests.failures.length > 0 ? tests.failures : null;
  return { run, cwd, tree, exitCode, tests: named, print: digest([exitCode, withoutNoise(output)]) };
}

/** Two tests may share a name, so each known failure accounts for one. */
function beyond(known: readonly string[], names: readonly string[]) {
  const left = [...known];
  return names.filter((name) => !left.includes(name) || !left.splice(left.indexOf(name), 1));
}

function covers(known: Failure, failure: Failure) {
  if (known.run !== failure.run || known.cwd !== failure.cwd || known.exitCode !== failure.exitCode) return false;
  if (known.tests && failure.tests) return beyond(known.tests, failure.tests).length === 0;
  return known.print === failure.print || (known.tree === failure.tree && !known.tests && !failure.tests);
}

/** Whether checks failed, and only in ways that a person has accepted. */
export function isExcused(results: readonly CommandResult[], tree: string, accepted: readonly Failure[]) {
  const failures = results.filter((result) => !succeeded(result)).map((result) => failureOf(result, tree));
  return failures.length > 0 && failures.every((failure) => accepted.some((known) => covers(known, failure)));
}

export interface Age {
  failure: Failure;
  /** `unclear`: the check fails on the base too, but ends otherwise, and no named test is known to be new. */
  age: "new" | "old" | "unclear";
  /** For a check that names its tests: those that fail on the base too, and the others. */
  old: string[];
  fresh: string[];
}

/** Each failed check, against the same check on the base. */
export function agesOf(results: readonly CommandResult[], tree: string, onBase: readonly CommandResult[]): Age[] {
  return results.flatMap((result, index): Age | [] => {
    if (succeeded(result)) return [];
    const failure = failureOf(result, tree);
    const base = onBase[index];
    const known = base && !succeeded(base) ? failureOf(base, "") : undefined;
    const fresh = beyond(known?.tests ?? [], failure.tests ?? []);
    const names = { fresh, old: beyond(fresh, failure.tests ?? []) };
    if (known && covers(known, failure)) return { failure, age: "old", old: failure.tests ?? [], fresh: [] };
    return {
      failure,
      age: known && (!known.tests || (failure.tests && fresh.length === 0)) ? "unclear" : "new",
      ...names,
    };
  });
}

export function describeAge({ failure, age, old, fresh }: Age) {
  const check = `\`${failure.run}\``;
  if (age === "unclear") return `${check} fails on the base too, with other output, so a new failure could hide in it.`;
  if (age === "old" && old.length === 0) return `${check} fails on the base in the same way.`;
  if (age === "old")
    return `In ${check}, the tests that fail also fail on the base: ${listSome(old)}. Its other output was not compared.`;
  return old.length > 0
    ? `In ${check}, these fail on the base too: ${listSome(old)}. These are new: ${listSome(fresh)}.`
    : `The failure of ${check} is new: the base does not have it.`;
}
