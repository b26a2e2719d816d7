import { z } from "zod";

export const warningSchema = z.object({ code: z.string(), message: z.string() });
export type Warning = z.infer<typeof warningSchema>;

/** Why a run is not going on. */
export const problemSchema = z.object({
  code: z.string(),
  message: z.string(),
  /** What the user does before resuming: one imperative sentence, without its full stop. */
  remedy: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

export type Ending = { kind: "stop" } | { kind: "wait"; until?: string } | { kind: "retry" };

/** Ends a step from any depth: the run then fails, waits, or tries the step again. */
export class Halt extends Error {
  override readonly name = "Halt";
  readonly problem: Problem;
  readonly ending: Ending;

  constructor(problem: Problem, ending: Ending = { kind: "stop" }) {
    super(problem.message);
    this.problem = problem;
    this.ending = ending;
  }
}

export const halt = (code: string, message: string, remedy: string) => new Halt({ code, message, remedy });

/** Without `until`, it waits for a person. */
export const waitFor = (
  code: "question" | "approval" | "quota" | "budget" | "interrupted",
  message: string,
  until?: string,
): Halt => new Halt({ code, message, remedy: "" }, { kind: "wait", until });

export const isHalt = (value: unknown): value is Halt => value instanceof Error && value.name === "Halt";
