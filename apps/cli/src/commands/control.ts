import type { Command } from "commander";
import { amountUsd, jsonOption } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { follow, type FollowOptions, report } from "../follow.ts";
import { callerVariables } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

interface ResumeOptions extends FollowOptions {
  approve?: boolean;
  maxCost?: number;
}

export function addControlCommands(program: Command, installation: Installation) {
  async function resume(runId: string, answer: string | undefined, options: ResumeOptions) {
    const api = await openServer(installation);
    const { projectId, steps, variables } = await api.findRun({ runId });
    const resumed = await api.resumeRun({
      projectId,
      runId,
      answer,
      approve: options.approve ? [steps.at(-1)?.stepId ?? ""] : [],
      maxCostUsd: options.maxCost,
      env: callerVariables(variables),
    });
    await follow(api, [resumed], options);
  }

  const continuing = (name: string) =>
    program
      .command(name)
      .argument("<run>")
      .option("--max-cost <usd>", "a new limit for the whole run", amountUsd)
      .option("--detach", "return as soon as the run is queued")
      .addOption(jsonOption());

  continuing("answer")
    .description("answer a run's question, approve its change, or say what to change")
    .argument("[text...]")
    .option("--approve", "approve the change that it waits with")
    .action(async (runId: string, words: string[], options: ResumeOptions) => {
      const answer = words.join(" ").trim() || undefined;
      if (answer === undefined && !options.approve && options.maxCost === undefined)
        throw wrongCall("Give an answer in words, or --approve.");
      await resume(runId, answer, options);
    });

  continuing("resume")
    .description("let a stopped run go on from where it was, without repeating finished steps")
    .action((runId: string, options: ResumeOptions) => resume(runId, undefined, options));

  program
    .command("cancel")
    .description("end runs and their processes, keeping their work")
    .argument("<run...>")
    .addOption(jsonOption())
    .action(async (runIds: string[], options: FollowOptions) => {
      const api = await openServer(installation);
      const runs = await Promise.all(runIds.map((runId) => api.findRun({ runId })));
      report(await Promise.all(runs.map(({ projectId, runId }) => api.cancelRun({ projectId, runId }))), options.json);
    });
}
