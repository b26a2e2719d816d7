import { type Api, isRefusal, refuse, type RunView } from "@railyard/core/api";
import { readServerFile } from "@railyard/server/home";
import { exitStatusOf } from "./exit.ts";
import { note, print, printJson } from "./output.ts";
import { showProgress } from "./progress.ts";
import { runJson, runReport } from "./run-report.ts";
import { type Installation, openServer } from "./server-process.ts";

export interface FollowOptions {
  detach?: boolean;
  json?: boolean;
}

const MAX_RECONNECTS = 3;

/** After a crash, a server that started on demand is started again. Any other is its owner's to start. */
async function reconnect(installation: Installation, error: unknown, onDemand: boolean) {
  if (!isRefusal(error) || error.status !== 503) throw error;
  const crashed = error.code === "server_unreachable" && readServerFile(installation.home) !== undefined;
  if (crashed && onDemand) return openServer(installation);
  throw refuse(
    "server_unreachable",
    "The server stopped while the work was under way. Nothing is lost: the work goes on when the server next starts, " +
      "as `railyard runs` has it do.",
  );
}

interface Following<Value> {
  watch(api: Api): Promise<Value>;
  /** For Ctrl-C. */
  cancel?(api: Api): void;
  say(text: string): void;
}

/** Ctrl-C cancels, so that nothing goes on spending unseen. A closed terminal leaves the work going. */
export async function acrossCrashes<Value>(installation: Installation, first: Api, following: Following<Value>) {
  let api = first;
  const cancel = () => following.cancel?.(api);
  if (following.cancel) process.once("SIGINT", cancel);
  try {
    for (let reconnects = 0, onDemand = false; ; reconnects++)
      try {
        ({ onDemand } = await api.getServer());
        return await following.watch(api);
      } catch (error) {
        api = await reconnect(installation, error, onDemand && reconnects < MAX_RECONNECTS);
        following.say("The server died, and has been started again.");
      }
  } finally {
    process.off("SIGINT", cancel);
  }
}

function untilAtRest(installation: Installation, first: Api, runs: RunView[]) {
  const progress = showProgress(runs);
  const watch = async (api: Api, run: RunView) => {
    let latest = run;
    for await (latest of api.watchRun({ projectId: run.projectId, runId: run.runId })) progress.update(latest);
    return latest;
  };
  return acrossCrashes(installation, first, {
    watch: (api) => Promise.all(runs.map((run) => watch(api, run))),
    cancel(api) {
      // A run that has just ended refuses, which is as good.
      for (const { projectId, runId } of runs) api.cancelRun({ projectId, runId }).catch(() => {});
    },
    say: (text) => progress.say(text),
  }).finally(() => progress.close());
}

export function report(runs: RunView[], json: boolean | undefined) {
  (json ? note : print)(`\n${runs.map(runReport).join("\n\n")}`);
  if (json) printJson({ runs: runs.map(runJson) });
}

/** Shows the runs' progress until each ends or waits, reports on them, and sets the exit status. */
export async function follow(
  installation: Installation,
  api: Api,
  started: RunView[],
  { detach, json }: FollowOptions,
) {
  const runs = detach ? started : await untilAtRest(installation, api, started);
  report(runs, json);
  process.exitCode = exitStatusOf(runs);
}
