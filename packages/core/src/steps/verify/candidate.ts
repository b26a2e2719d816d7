import { acceptedBlockers, surveyWork } from "../../joint/steps.ts";
import { listSome } from "../../text/clip.ts";
import { weakenedWarnings } from "../../verification/examination.ts";
import { codeIn } from "../code.ts";
import type { Inquiry } from "./inquiry.ts";

/** The files as they stand, and what can be said of them before anything runs. */
export async function candidateOf(inquiry: Inquiry) {
  const { workspace, report, settings, base, job } = inquiry;
  const { tree, blockers, editedLocalFiles } = await workspace.inspect();
  if (editedLocalFiles.length > 0)
    await report.warn({
      code: "local_file_changed",
      message: `${listSome(editedLocalFiles)} changed in the worktree, and the commit leaves that out.`,
    });
  const own = (await codeIn(inquiry, tree)).changes;
  const changes = base === null || base === job.run.baseCommit ? own : (await codeIn(inquiry, tree, base)).changes;
  const checks = [...settings.checks, ...settings.quickChecks];
  const survey = base === null ? null : await surveyWork(workspace, job.run, { base, tree, changes, checks });
  await report.rewarn(["tests_weakened", "tests_pass_on_base"], weakenedWarnings(survey?.weakened ?? []));
  return {
    tree,
    blockers: [...blockers, ...acceptedBlockers(job.run, own)],
    editedLocalFiles,
    isUnchanged: own.length === 0,
    changes,
    survey,
  };
}

export type Candidate = Awaited<ReturnType<typeof candidateOf>>;
