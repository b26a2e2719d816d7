import type { IssueStatus } from "railyard/plugin";
import { z } from "zod";
import type { Config } from "./config.ts";

export const statusSchema = z.object({ name: z.string(), statusCategory: z.object({ key: z.string() }) });
type Status = z.infer<typeof statusSchema>;

export const ABANDONED =
  /won.?t|cancel|duplicate|reject|declin|invalid|obsolete|abandon|discard|cannot reproduce|not planned/i;
const REVIEW = /review|\bqa\b|test|verif|approv/i;
const STALLED = /block|hold|wait/i;
const USUAL = {
  todo: /^(to do|open|selected for development)$/i,
  in_progress: /^in (progress|development)$/i,
  on_review: /review/i,
  done: /^(done|resolved)$/i,
  cancelled: /won.?t|cancel/i,
};

export const same = (one: string, other: string | undefined) => one.toLowerCase() === other?.toLowerCase();

export const chosenIn = (config: Config): [IssueStatus, string | undefined][] => [
  ["todo", config.todoStatus],
  ["in_progress", config.inProgressStatus],
  ["on_review", config.onReviewStatus],
  ["done", config.doneStatus],
  ["cancelled", config.cancelledStatus],
];

/** What the settings say, else what its category and name do. */
export function statusOf(config: Config, { name, statusCategory: { key } }: Status, resolution = ""): IssueStatus {
  const [named] = chosenIn(config).find(([, one]) => same(name, one)) ?? [];
  // Where cancelled work goes to Done too, the resolution tells the two apart.
  const chosen = named === "cancelled" && USUAL.done.test(name) ? "done" : named;
  if (chosen ? chosen === "done" : key === "done")
    return ABANDONED.test(chosen ? resolution : `${name} ${resolution}`) ? "cancelled" : "done";
  if (chosen) return chosen;
  if (key === "indeterminate") return REVIEW.test(name) ? "on_review" : "in_progress";
  return "todo";
}

export function namesAmong(config: Config, statuses: readonly Status[]) {
  function detect(meant: IssueStatus) {
    const names = statuses.flatMap((status) => (statusOf(config, status) === meant ? status.name : []));
    return names.find((name) => USUAL[meant].test(name)) ?? names.find((name) => !STALLED.test(name));
  }
  return Object.fromEntries(chosenIn(config).map(([meant, chosen]) => [meant, chosen ?? detect(meant)]));
}
