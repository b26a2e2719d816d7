import { type Api, type AutopilotView, count, refuse, type RunView } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, repoOption } from "../arguments.ts";
import { autopilotReport, orderReport, progressLine, scopeOf } from "../autopilot-report.ts";
import { EXIT, wrongCall } from "../exit.ts";
import { acrossCrashes } from "../follow.ts";
import { type LaunchOptions, launchOptions, requestOf } from "../launch-options.ts";
import { note, print, printJson, table } from "../output.ts";
import { callerVariables, inProject, type ProjectOptions } from "../project.ts";
import { runJson } from "../run-report.ts";
import type { Installation } from "../server-process.ts";

interface StartOptions extends LaunchOptions {
  all?: boolean;
  label?: string;
  milestone?: string;
  accept?: boolean;
  stack: boolean;
  pauseAfterEach?: boolean;
  dryRun?: boolean;
}

const addressOf = ({ projectId, autopilotId }: AutopilotView) => ({ projectId, autopilotId });

/** Without `--accept`, work that is ready for review has succeeded, as it has for `run`. */
function exitStatusOf({ status, specs, accept }: AutopilotView, runs: readonly RunView[]) {
  const isReady = (runId: string | null) =>
    !accept && runs.some((run) => run.runId === runId && run.status === "succeeded" && run.decision !== "pr_failed");
  const own = specs.filter(({ inScope }) => inScope);
  if (status === "cancelled" || own.some(({ standing }) => standing === "failed")) return EXIT.failed;
  return status === "done" || own.every(({ standing, runId }) => standing === "merged" || isReady(runId))
    ? EXIT.succeeded
    : EXIT.waiting;
}

async function show(api: Api, autopilot: AutopilotView, json: boolean | undefined) {
  const runIds = autopilot.specs.flatMap(({ inScope, runId }) => (inScope && runId) || []);
  const runs: RunView[] = [];
  for (const runId of runIds) runs.push(await api.getRun({ projectId: autopilot.projectId, runId }));
  (json ? note : print)(autopilotReport(autopilot));
  if (json) printJson({ ...autopilot, runs: runs.map(runJson) });
  return runs;
}

/** Whoever started or resumed it can cancel it with Ctrl-C, and gives it their variables again after a crash. */
async function follow(
  installation: Installation,
  first: Api,
  started: AutopilotView,
  { json, detach }: Pick<LaunchOptions, "json" | "detach">,
  isOwn = true,
) {
  if (detach) return show(first, started, json);
  const address = addressOf(started);
  const lines = new Map(started.specs.map((spec) => [spec.id, progressLine(spec)]));
  let cancelling: Promise<AutopilotView | undefined> | undefined;
  const [api, autopilot] = await acrossCrashes(installation, first, {
    say: note,
    cancel: isOwn
      ? (now) => void (cancelling = now.cancelAutopilot({ ...address, stopRuns: true }).catch(() => undefined))
      : undefined,
    async watch(now) {
      let latest = await now.getAutopilot(address);
      if (isOwn && latest.missingVariables.length > 0)
        await now.resumeAutopilot({ ...address, env: callerVariables(latest.variables) });
      for await (latest of now.watchAutopilot(address))
        for (const spec of latest.specs) {
          const line = progressLine(spec);
          if (spec.standing !== "queued" && lines.get(spec.id) !== line) note(line);
          lines.set(spec.id, line);
        }
      return [now, latest] as const;
    },
  });
  // The watch ends before the cancelled runs have.
  const last = (await cancelling) ?? autopilot;
  note("");
  process.exitCode = exitStatusOf(last, await show(api, last, json));
}

async function start(installation: Installation, options: StartOptions) {
  const { all, milestone, accept, stack, pauseAfterEach, json } = options;
  if ([all, options.label, milestone].filter((one) => one !== undefined).length !== 1)
    throw wrongCall("Say which specs to run, with one of --all, --label LABEL and --milestone M1.");
  const label = options.label ?? milestone?.replace(/^m?(\d+)$/i, "M$1");
  const { api, projectId } = await inProject(installation, options);
  if (options.dryRun) {
    const graph = await api.getSpecGraph({ projectId, label });
    return json
      ? printJson(graph)
      : print(graph.specs.length > 0 ? orderReport(graph.specs) : "There is no open spec.");
  }
  const request = requestOf(projectId, options);
  const { variables } = await api.planLaunch({ ...request, env: callerVariables() });
  const env = callerVariables(variables);
  const started = await api.startAutopilot({ ...request, label, accept, stack, pauseAfterEach, env });
  const specs = started.specs.filter(({ inScope }) => inScope);
  const fate = accept
    ? `Verified work with no warning is merged into ${started.baseBranch}.`
    : "Each waits for your review.";
  note(`Running ${scopeOf(started)}: ${count(specs.length, "spec")}. ${fate}\n`);
  await follow(installation, api, started, options);
}

/** The one that is named, or the project's latest. */
async function open(installation: Installation, options: ProjectOptions, id?: string) {
  const { api, projectId } = await inProject(installation, options);
  const autopilotId = id ?? (await api.listAutopilots({ projectId, limit: 1 })).autopilots[0]?.autopilotId;
  if (autopilotId === undefined)
    throw refuse(
      "autopilot_not_found",
      "This project has had no autopilot. Start one with `railyard autopilot --all`.",
    );
  return { api, address: { projectId, autopilotId }, autopilot: await api.getAutopilot({ projectId, autopilotId }) };
}

export function addAutopilotCommands(program: Command, installation: Installation) {
  const group = program
    .command("autopilot")
    .summary("run a milestone, a label or the backlog in the order of its prerequisites")
    .addHelpText(
      "after",
      "\nTo run everything: railyard autopilot --all [--accept]\n`railyard autopilot start --help` lists the flags.",
    );
  const sub = (name: string, description: string) =>
    group.command(name).description(description).addOption(repoOption()).addOption(jsonOption());

  launchOptions(
    group
      .command("start", { isDefault: true })
      .description("run specs until nothing more can go on. Ctrl-C cancels, and keeps their work")
      .option("--all", "the whole backlog")
      .option("--label <label>", "the specs that have this label")
      .option("--milestone <name>", "those of a milestone, such as M1")
      .option("--accept", "merge verified work that has no warning, without asking")
      .option("--no-stack", "start a spec only once its prerequisites have merged")
      .option("--pause-after-each", "run one spec, and wait for `railyard autopilot resume`")
      .option("--dry-run", "show the order, and run and spend nothing"),
  ).action((options: StartOptions) => start(installation, options));

  sub("report", "what merged, what waits for you, what failed and why, and what it cost")
    .argument("[id]", "an earlier one, from `railyard autopilot list`")
    .action(async (id: string | undefined, options: ProjectOptions) => {
      const { api, autopilot } = await open(installation, options, id);
      await show(api, autopilot, options.json);
    });

  sub("watch", "follow it until nothing more can go on").action(async (options: ProjectOptions) => {
    const { api, autopilot } = await open(installation, options);
    await follow(installation, api, autopilot, options, false);
  });

  sub("pause", "start and merge nothing more; its runs go on").action(async (options: ProjectOptions) => {
    const { api, address } = await open(installation, options);
    await show(api, await api.pauseAutopilot(address), options.json);
  });

  sub("resume", "go on, and try again what was refused")
    .option("--retry", "also resume its failed runs, and run discarded specs again")
    .option("--detach", "return at once")
    .action(async (options: ProjectOptions & { retry?: boolean; detach?: boolean }) => {
      const { api, address, autopilot } = await open(installation, options);
      const env = callerVariables(autopilot.variables);
      await follow(installation, api, await api.resumeAutopilot({ ...address, retry: options.retry, env }), options);
    });

  sub("cancel", "end it; its deliveries stay as they are")
    .option("--stop-runs", "also cancel its runs, whose work is kept")
    .action(async (options: ProjectOptions & { stopRuns?: boolean }) => {
      const { api, address } = await open(installation, options);
      await show(api, await api.cancelAutopilot({ ...address, stopRuns: options.stopRuns }), options.json);
    });

  sub("list", "the project's autopilots, newest first").action(async (options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    const { autopilots } = await api.listAutopilots({ projectId });
    const rows = autopilots.map((one) => [one.autopilotId, one.createdAt, one.endedAt ?? "open", scopeOf(one)]);
    if (options.json) printJson({ autopilots });
    else
      print(
        rows.length > 0 ? table([["ID", "STARTED", "ENDED", "SPECS"], ...rows]) : "This project has had no autopilot.",
      );
  });
}
