import { type Api, isRefusal, refuse, type RunView } from "@railyard/core/api";
import { exitStatusOf } from "./exit.ts";
import { note, print, printJson } from "./output.ts";
import { showProgress } from "./progress.ts";
import { runJson, runReport } from "./run-report.ts";

export interface FollowOptions {
  detach?: boolean;
  json?: boolean;
}

/** Ctrl-C cancels, so that nothing goes on spending unseen. A closed terminal leaves the runs going. */
async function untilAtRest(api: Api, runs: RunView[]) {
  const progress = showProgress(runs);
  const cancel = () => {
    // A run that has just ended refuses, which is as good.
    for (const { projectId, runId } of runs) api.cancelRun({ projectId, runId }).catch(() => {});
  };
  process.once("SIGINT", cancel);
  try {
    return await Promise.all(
      runs.map(async ({ projectId, runId }, index) => {
        let latest = runs[index] as RunView;
        for await (latest of api.watchRun({ projectId, runId })) progress.update(latest);
        return latest;
      }),
    );
  } catch (error) {
    if (!isRefusal(error) || error.status !== 503) throw error;
    throw refuse(
      "server_unreachable",
      "The server stopped while the work was under way. Nothing is lost: see `railyard runs`.",
    );
  } finally {
    process.off("SIGINT", cancel);
    progress.close();
  }
}

export function report(runs: RunView[], json: boolean | undefined) {
  (json ? note : print)(`\n${runs.map(runReport).join("\n\n")}`);
  if (json) printJson({ runs: runs.map(runJson) });
}

/** Shows the runs' progress until each ends or waits, reports on them, and sets the exit status. */
export async function follow(api: Api, started: RunView[], { detach, json }: FollowOptions) {
  const runs = detach ? started : await untilAtRest(api, started);
  report(runs, json);
  process.exitCode = exitStatusOf(runs);
}
