import { z } from "zod";
import { latestFact } from "../runs/attempt.ts";
import { halt } from "../runs/problem.ts";
import { defineStepKind, outcome, type Outlook } from "../steps/context.ts";
import { handedBack } from "../steps/parallel.ts";
import { keepEdits } from "../steps/traces.ts";
import { describeFailure, setUp } from "../verification/bench.ts";
import { succeeded } from "../verification/command.ts";
import { describeLead } from "./standing.ts";

/** Nobody is asked where there is nothing to choose, or where the best is to be taken. */
function choiceIn({ history, frozen }: Pick<Outlook, "history" | "frozen">) {
  const finishers = latestFact(history, "ranking")?.filter(({ commit }) => commit !== null) ?? [];
  const sinceRanking = history.slice(history.findLastIndex(({ result }) => result?.facts?.ranking));
  const word = sinceRanking.findLast(({ resolution }) => resolution?.approved)?.resolution;
  const isOpen = !word && finishers.length > 1 && frozen.settings.racePick === "ask";
  return {
    finishers,
    chosen: isOpen ? undefined : (finishers.find(({ name }) => name === word?.choice) ?? finishers[0]),
  };
}

/** Makes one candidate's commit the run's own, with its receipts. Nothing is checked or committed again. */
export const chooseStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["chosen"],
  pool: "checks",
  writes: true,
  forecast: (outlook) => (choiceIn(outlook).chosen ? {} : { waits: "A candidate has to be chosen." }),
  async execute(context) {
    const { job, workspace, bench, report } = context;
    const { finishers, chosen } = choiceIn(job);
    if (!chosen) {
      const message = `${finishers.length} candidates have finished. ${describeLead(finishers)}. Approving takes ${finishers[0]?.name}.`;
      const remedy = `compare them and choose another with \`railyard race ${job.run.id}\``;
      return { kind: "wait", problem: { code: "approval", message, remedy } };
    }
    const part = job.parts.find(({ run }) => run.id === chosen.runId);
    const commit = part && latestFact(part.attempts, "commit");
    if (!commit) throw halt("race_lost", `The commit of ${chosen.name} is not known.`, "Launch the spec again");

    await keepEdits(context, [commit.tree, latestFact(job.history, "fork")?.tree]);
    await workspace.adopt(commit.id);
    // A hook that runs before the push needs what the chosen commit depends on.
    const { results } = await setUp(bench, job.frozen.settings.setup, (tree) =>
      report.progress({ guard: { against: "setup", tree } }),
    );
    for (const failed of results.filter((result) => !succeeded(result)))
      await report.warn({
        code: "setup_failed",
        message: `On the chosen commit, set-up failed. ${describeFailure(failed)}`,
      });
    await report.adopted(chosen.runId);
    const { attempts } = part;
    return outcome("chosen", `${chosen.name}, at ${commit.id.slice(0, 7)}`, {
      ...handedBack([part]),
      examination: latestFact(attempts, "examination"),
      commit,
      chosen: chosen.name,
    });
  },
});
