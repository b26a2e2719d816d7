import { z } from "zod";
import { confinedWorktree } from "../sandbox/enclosure.ts";
import { fenced } from "../text/markdown.ts";
import { defineStepKind, outcome } from "./context.ts";

/** OpenSpec's strict validation of the run's change. */
export const openSpecStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["valid", "invalid"],
  writes: false,
  async execute({ job, bench, openSpec, signal }) {
    const { change } = job.frozen;
    const objection = await openSpec.validateStrictly(await confinedWorktree(bench), change, signal);
    if (objection === null) return outcome("valid", `${change} is valid`);
    const message = `OpenSpec rejects ${change}:\n\n${fenced(objection)}`;
    const problem = { code: "openspec_invalid", message, remedy: "Correct the change's files in the worktree" };
    return outcome("invalid", `OpenSpec rejects ${change}`, { feedback: message }, problem);
  },
});
