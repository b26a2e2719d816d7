import type { Run } from "../runs/run.ts";

export const recommendations = [
  "inspect_saved_evidence",
  "wait_for_active_run",
  "prepare_delivery",
  "inspect_delivery",
  "answer_question",
  "inspect_and_approve",
  "repair_before_retry",
  "inspect_interrupted_writes",
  "diagnose_before_retry",
] as const;

export const causes = ["code", "environment", "provider", "login"] as const;
type Cause = (typeof causes)[number];

const CAUSES: Record<Exclude<Cause, "environment">, string[]> = {
  code: `checks_failed review_rejected hook_rejected archive_failed work_incomplete attempts_exhausted no_changes
    no_progress not_verified merge_conflict nested_repository dirty_submodule machine_link path_escapes
    loop_failed max_iterations shell_failed step_failed branch_failed race_lost openspec_invalid`.split(/\s+/),
  provider: `provider_failed provider_outage quota context_overflow turn_limit agent_silent agent_timeout
    invalid_reply repairer_unavailable`.split(/\s+/),
  login: ["provider_login"],
};
const NO_FAILURES = [
  "question",
  "approval",
  "budget",
  "budget_reserved",
  "provider_off",
  "no_worker",
  "cancelled",
  "interrupted",
];

/** Whose fault a run's problem is. Null if nothing has failed. */
export function causeOf(code: string | undefined): Cause | null {
  if (code === undefined || NO_FAILURES.includes(code)) return null;
  return causes.find((cause) => cause !== "environment" && CAUSES[cause].includes(code)) ?? "environment";
}

/** All that the policy looks at. */
export interface Situation {
  run: Pick<Run, "id" | "deliveryId" | "status" | "problem" | "resumeAt"> & Partial<Pick<Run, "takenOverAt">>;
  /** Why the run cannot go on where it was. */
  scopeLost: string | null;
  /** Its delivery still owes a pull request or a tidying. */
  unsettled: boolean;
  repairing: boolean;
  /** The step that it stopped at was cut short. */
  interrupted: boolean;
  /** How often that step has failed with its latest error. */
  repeatFailureCount: number | null;
  /** It has failed only at checks that the base fails too, and can go on. */
  excusable?: boolean;
  /** The flag that lifts a limit which it has reached. */
  raise?: string;
}

export interface Advice {
  recommendation: (typeof recommendations)[number];
  reason: string;
  command: string;
}

const BEFORE_RETRY: Record<Cause, string> = {
  code: "The work itself failed. A resume tests it again, and only then pays a fixer.",
  environment: "The machine or the project's set-up failed, which no fixer can mend.",
  provider: "The provider or its agent failed, and the work so far is kept.",
  login: "The provider does not accept the login.",
};

function beforeRetry({ run: { id, problem }, raise }: Situation): [reason: string, command: string] {
  if (problem?.code === "budget" && raise) return ["It has reached its own limit.", `resume ${id} ${raise}`];
  const cause = causeOf(problem?.code);
  const why = cause ? BEFORE_RETRY[cause] : "Nothing has failed.";
  return [problem?.remedy ? `${why} ${problem.remedy}, then resume.` : why, `resume ${id}`];
}

/** The first row that matches wins. */
export function recommend(situation: Situation): Advice {
  const { run, scopeLost, unsettled, repairing, interrupted, repeatFailureCount } = situation;
  const { id, status, resumeAt } = run;
  const waitsFor = status === "waiting" ? run.problem?.code : undefined;
  const remedy = run.problem?.remedy ? ` ${run.problem.remedy}.` : "";
  const override = situation.excusable
    ? ` The base fails these checks too: \`railyard resume ${id} --over-old-failures\` delivers all the same.`
    : "";
  const advise = (recommendation: Advice["recommendation"], reason: string, command: string) => ({
    recommendation,
    reason: reason + override,
    command: `railyard ${command}`,
  });

  if (run.takenOverAt) return advise("wait_for_active_run", "A person has taken it over.", `hand-back ${id}`);
  if (scopeLost !== null) return advise("inspect_saved_evidence", scopeLost, `evidence ${id}`);
  if (status === "queued" || status === "running")
    return advise("wait_for_active_run", `It is ${status}.${remedy}`, `logs ${id} --follow`);
  if (repairing) return advise("wait_for_active_run", "A repair is under way.", `repair ${id} history`);
  if (resumeAt !== null)
    return advise("wait_for_active_run", `It goes on by itself at ${resumeAt}.${remedy}`, `runs ${id}`);
  if (status === "succeeded")
    return unsettled
      ? advise("prepare_delivery", "The work has succeeded, and its delivery is not ready yet.", `settle ${id}`)
      : advise("inspect_delivery", "The work has succeeded. What is left is to judge it.", `review ${run.deliveryId}`);
  if (waitsFor === "question") return advise("answer_question", "An agent has asked a question.", `answer ${id} "…"`);
  if (waitsFor === "approval")
    return advise(
      "inspect_and_approve",
      `It waits for approval. Read \`railyard repair ${id} diff\` first.`,
      `resume ${id} --approve`,
    );
  if ((repeatFailureCount ?? 0) >= 2)
    return advise(
      "repair_before_retry",
      `The step has failed ${repeatFailureCount} times in the same way, so change something before another try.${remedy}`,
      causeOf(run.problem?.code) === "code" ? `repair ${id} inspect` : `resume ${id}`,
    );
  if (interrupted)
    return advise(
      "inspect_interrupted_writes",
      "A step was cut short, and may have left files half written. Read them, then resume.",
      `repair ${id} diff`,
    );
  return advise("diagnose_before_retry", ...beforeRetry(situation));
}
