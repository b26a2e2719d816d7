import { listSome, oneLine, type Resumption } from "@railyard/core/api";
import type { Command } from "commander";
import { limitOptions, type LimitOptions, limitRequest } from "../agent-options.ts";
import { collect, jsonOption } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { follow, type FollowOptions, report } from "../follow.ts";
import { note, print, printJson, table } from "../output.ts";
import { callerVariables, openRun } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

interface ResumeOptions extends FollowOptions, LimitOptions {
  approve?: boolean;
  answer?: string;
  recover?: string[];
  invalidate?: string[];
  overOldFailures?: boolean;
  dryRun?: boolean;
}

const ACTIONS = { runs: "runs", reuses: "is reused", waits: "waits" };

function resumptionReport({ steps, editedFiles }: Resumption) {
  const rows = steps.map(({ stepId, action, paid, why }) => [
    `  ${stepId}`,
    paid ? "calls the agent" : ACTIONS[action],
    why,
  ]);
  return [
    ...(editedFiles.length > 0 ? [`Edited since the run stopped: ${oneLine(listSome(editedFiles))}`] : []),
    rows.length > 0 ? `If each step succeeds:\n${table(rows)}` : "No step is left to run.",
  ].join("\n");
}

export function addControlCommands(program: Command, installation: Installation) {
  async function resume(runId: string, options: ResumeOptions) {
    const { api, address, variables } = await openRun(installation, runId);
    const { answer, approve, recover, invalidate, overOldFailures } = options;
    const env = callerVariables(variables);
    const request = {
      ...address,
      answer,
      approve: approve || [],
      recover,
      invalidate,
      overOldFailures,
      ...limitRequest(options),
      env,
    };
    if (options.dryRun) {
      const plan = await api.planResume(request);
      return options.json ? printJson(plan) : print(resumptionReport(plan));
    }
    const { resumption, ...resumed } = await api.resumeRun(request);
    note(resumptionReport(resumption) + (options.detach ? "" : "\n"));
    await follow(installation, api, [resumed], options);
  }

  const continuing = (name: string) =>
    limitOptions(program.command(name))
      .argument("<run>")
      .option("--approve", "approve the change that it waits with")
      .option("--dry-run", "say which steps would run and why, and start nothing")
      .option("--detach", "return as soon as the run is queued")
      .addOption(jsonOption());

  continuing("answer")
    .description("answer a run's question, approve its change, or say what to change")
    .argument("[text...]")
    .action(async (runId: string, words: string[], options: ResumeOptions) => {
      const answer = words.join(" ").trim() || undefined;
      if (answer === undefined && !options.approve && !Object.values(limitRequest(options)).some(Boolean))
        throw wrongCall("Give an answer in words, or --approve.");
      await resume(runId, { ...options, answer });
    });

  continuing("resume")
    .description("let a stopped run go on from where it was, without repeating finished steps")
    .option("--answer <text>", "answer its question, or say what to change")
    .option("--invalidate <step>", "do a finished step again; may be repeated", collect)
    .option("--over-old-failures", "deliver although checks fail, if the base fails them too; the work is labelled so")
    .option("--recover <step>", "refuse unless it stopped at this step", collect)
    .action(resume);

  program
    .command("cancel")
    .description("end runs and their processes, keeping their work")
    .argument("<run...>")
    .addOption(jsonOption())
    .action(async (runIds: string[], options: FollowOptions) => {
      const api = await openServer(installation, runIds);
      const runs = await Promise.all(runIds.map((runId) => api.findRun({ runId })));
      report(await Promise.all(runs.map(({ projectId, runId }) => api.cancelRun({ projectId, runId }))), options.json);
    });
}
