import type { Attempt } from "../runs/attempt.ts";
import { WRITE_DENIED } from "../sandbox/denials.ts";
import type { CommandResult } from "../verification/command.ts";

export type CheckFailure =
  | { cause: "code" }
  /** It may have come from what ran beside it. `ifAlone` is the cause if it also happens alone. */
  | { cause: "crowding"; what: string; ifAlone: "code" | "environment" }
  | { cause: "environment"; what: string };

const PORT_CLASH = /EADDRINUSE|address already in use|port \d+ is (?:already )?in use|port is already allocated/i;
const EXHAUSTED = /\bEMFILE\b|\bENOMEM\b|too many open files|cannot allocate memory|cannot fork/i;

const ENVIRONMENT: [RegExp, string][] = [
  [new RegExp(WRITE_DENIED), "the sandbox refused a write"],
  [/\bENOSPC\b|no space left on device|disk quota exceeded/i, "a disk is full"],
  [/cannot connect to the docker daemon/i, "Docker is not running"],
  [/\bEAI_AGAIN\b|temporary failure in name resolution|network is unreachable/i, "the network is down"],
  [
    /(?:ECONNREFUSED|connection refused)[^\n]{0,60}:(?:5432|3306|6379|27017|5672|9200)\b|port (?:5432|3306|6379|27017) failed: connection refused/i,
    "a service that it needs is not running",
  ],
];

/** A test that ran and disagreed shows that the checks work, whatever else the output mentions. */
const ASSERTION = /Assertion(?:Failed)?Error|assertion .{0,40}failed|^E +assert |^\s*Expected\b|\berror TS\d+/im;
const PASSING = /^\s*(?:ok\b|[✓✔√]|PASS\b|--- PASS|=== RUN|# Subtest).*$/gm;

/** As sh, bash, env and make say it. A path is left out: a script of the repository's is the change's to supply. */
const MISSING_PROGRAM =
  /(?:sh: (?:line )?(?:\d+: )?|: (?:line )?\d+: )([\w.+-]+): (?:command )?not found|(?:env|make(?:\[\d+\])?): ['‘]?([\w.+-]+)['’]?: No such file or directory/;

/** A change to one of these can itself call for a program that is not installed. */
const NAMES_PROGRAMS = /(?:^|\/)(?:package\.json|pyproject\.toml|requirements[^/]*\.txt|Gemfile|Makefile|[^/]*\.sh)$/;

/** Whose fault a failed command is. In doubt it is the code's, since a fixer can still ask a person. */
export function judgeFailure(
  { exitCode, timedOut, output }: Pick<CommandResult, "exitCode" | "timedOut" | "output">,
  changedPaths: readonly string[],
): CheckFailure {
  const text = output.replace(PASSING, "");
  if (timedOut) return { cause: "crowding", what: "it ran out of time", ifAlone: "code" };
  const asserted = ASSERTION.test(text);
  const ifAlone = asserted ? "code" : "environment";
  if (PORT_CLASH.test(text)) return { cause: "crowding", what: "its port is taken", ifAlone };
  if (exitCode === null || exitCode === 137) return { cause: "crowding", what: "it was killed", ifAlone: "code" };
  if (EXHAUSTED.test(text)) return { cause: "crowding", what: "the machine ran out of memory or handles", ifAlone };
  if (asserted) return { cause: "code" };

  const program = MISSING_PROGRAM.exec(text)?.slice(1).find(Boolean);
  if (program && !changedPaths.some((path) => NAMES_PROGRAMS.test(path)))
    return { cause: "environment", what: `\`${program}\` is not installed` };
  const what = ENVIRONMENT.find(([pattern]) => pattern.test(text))?.[1];
  return what ? { cause: "environment", what } : { cause: "code" };
}

export const environmentProblem = (what: string, details: string) => ({
  code: "environment_failed",
  message: `The cause seems to be this machine and not the change, so no fixer was called: ${what}. ${details}`,
  remedy: "Put that right (if the change is at fault after all, say so with `railyard answer` instead)",
});

/** A person has answered such a stop, and so overruled it for the rest of the run. */
export const isBlamedOnChange = (history: readonly Attempt[]) =>
  history.some(({ result, resolution }) => result?.problem?.code === "environment_failed" && resolution?.answer);
