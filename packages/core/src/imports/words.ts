import type { Spec } from "../specs/spec.ts";
import { keyword } from "../text/keyword.ts";
import type { SpecRecord } from "./importer.ts";
import type { ImportReport, Meanings } from "./operations.ts";

const meaningOf = <Meaning extends string>(words: Record<Meaning, string>) =>
  new Map(
    (Object.entries(words) as [Meaning, string][]).flatMap(([meaning, list]) =>
      list.split(", ").map((word) => [keyword(word), meaning]),
    ),
  );

const STATUSES = meaningOf<Spec["status"]>({
  draft: "draft, idea, triage, icebox",
  todo: "to do, open, new, backlog, ready, planned, not started, unstarted, pending, reopened, selected for development",
  in_progress: "in progress, doing, started, active, wip, in development",
  on_review: "on review, in review, review, code review, under review",
  done: "done, closed, resolved, complete, completed, finished, fixed, shipped, released, merged",
  cancelled:
    "cancelled, canceled, won't do, won't fix, duplicate, rejected, declined, dropped, obsolete, invalid, cannot reproduce",
});

const PRIORITIES = meaningOf<Spec["priority"]>({
  critical: "critical, highest, urgent, blocker, very high",
  high: "high, major",
  medium: "medium, med, normal, no priority, none",
  low: "low, lowest, minor, trivial, very low",
});

/** Only guesses, since some scales begin with P0 and some with P1. */
const LEVELS = meaningOf<Spec["priority"]>({ critical: "p0", high: "p1", medium: "p2", low: "p3, p4, p5" });

/** Understands a source's statuses and priorities, and keeps an account of how. */
export function glossary(meanings: Meanings = {}) {
  const account = new Map<string, ImportReport["words"][number]>();
  // A tick or a coloured dot has no letters.
  const keyOf = (word: string) => keyword(word) || word.trim();
  const given = <Meaning>(words: Record<string, Meaning> = {}) =>
    new Map(Object.entries(words).map(([word, meaning]) => [keyOf(word), meaning]));
  const [statuses, priorities] = [given(meanings.status), given(meanings.priority)];

  function understand<Meaning extends string>(
    field: "status" | "priority",
    word: string,
    known: Meaning | undefined,
    guess: Meaning,
  ) {
    const meaning = known ?? guess;
    if (keyword(word) === keyword(meaning)) return meaning;
    const name = `${field} ${keyOf(word)} ${meaning}`;
    const entry = account.get(name) ?? { field, word: word.trim(), meaning, isGuess: !known, specs: 0 };
    account.set(name, { ...entry, specs: entry.specs + 1 });
    return meaning;
  }

  return {
    /** One that is not known makes a draft, which nothing launches. */
    status({ status: word = "", statusKind }: SpecRecord) {
      const key = keyOf(word);
      if (key === "") return statusKind ?? "todo";
      return understand("status", word, statuses.get(key) ?? STATUSES.get(key) ?? statusKind, "draft");
    },
    priority({ priority: word = "" }: SpecRecord) {
      const key = keyOf(word);
      if (key === "") return "medium";
      const known = priorities.get(key) ?? PRIORITIES.get(key) ?? PRIORITIES.get(key.replace(/^p?\d/, ""));
      return understand("priority", word, known, LEVELS.get(key) ?? "medium");
    },
    account: () => [...account.values()],
  };
}

export type Glossary = ReturnType<typeof glossary>;
