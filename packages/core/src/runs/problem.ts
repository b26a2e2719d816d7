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

/** Ends a step from any depth: the run then fails, or waits for a person. */
export class Halt extends Error {
  override readonly name = "Halt";
  readonly problem: Problem;
  readonly waits: boolean;

  constructor(problem: Problem, waits = false) {
    super(problem.message);
    this.problem = problem;
    this.waits = waits;
  }
}

export const halt = (code: string, message: string, remedy: string) => new Halt({ code, message, remedy });

export const waitFor = (code: "question" | "approval" | "quota" | "budget", message: string, remedy = ""): Halt =>
  new Halt({ code, message, remedy }, true);

export const isHalt = (value: unknown): value is Halt => value instanceof Error && value.name === "Halt";
