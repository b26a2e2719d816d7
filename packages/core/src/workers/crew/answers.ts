import { runCheck } from "../../recovery/check.ts";
import { workspaceOf, workspaceRefOf } from "../../runs/executor.ts";
import type { Variables } from "../../settings/environment.ts";
import { runPrePush } from "../../workspaces/pre-push.ts";
import type { Workplace } from "../../workspaces/workplace.ts";
import type { Requests } from "../requests.ts";
import type { Crew } from "./attempt.ts";
import { dropBranches } from "./leftovers.ts";
import { localise } from "./localise.ts";

export type AtRest = Exclude<keyof Requests, "step">;

type Answers = {
  [Name in AtRest]: (place: Workplace, input: Requests[Name][0], signal: AbortSignal) => Promise<Requests[Name][1]>;
};

/** These wait until nothing else is at work in the worktree. */
export const CHANGING: readonly AtRest[] = ["snapshot", "replace", "release", "detach", "check", "prePush"];

const nothing = () => null;

/** Does what the coordinator asks about the worktree of a stopped run. */
export function makeAnswers({ ports, link, haulage, records }: Crew) {
  const { transcripts, disk } = ports;

  /** What has gone under a ref meanwhile reaches the coordinator before the answer does. */
  async function shipping<Value>(place: Workplace, work: Promise<Value>) {
    const value = await work;
    await haulage.shipper({ ...place, history: place.attempts })();
    return value;
  }

  const answers: Answers = {
    exists: ({ workspace }) => workspace.exists(),
    inspect: ({ workspace }) => workspace.inspect(),
    changes: ({ workspace }, { from, to }) => workspace.changes(from, to),
    diff: ({ workspace }, { from, tree, excluded, below }) => workspace.diff(from, tree, excluded, below),
    snapshot: (place, { name, tree }) => shipping(place, place.workspace.snapshot(name, tree)),
    list: ({ workspace }, { path }) => workspace.scoped.list(path),
    read: ({ workspace }, { path }) => workspace.scoped.read(path),
    replace: ({ workspace }, { path, hash, text }) => workspace.scoped.replace(path, hash, text).then(nothing),
    detach: ({ workspace }) => workspace.detach().then(nothing),
    size: ({ workspace }, _input, signal) => disk.sizeOf(workspace.path, signal),

    async prePush(place, { order }, signal) {
      await haulage.refurnish(place);
      return runPrePush(place, order, signal);
    },

    async release(place, { keepsFiles, ...request }) {
      const { run, frozen, workspace } = place;
      const folder = keepsFiles ? transcripts.folder(run.id, "kept") : null;
      const release = await shipping(place, workspace.release({ ...request, folder }));
      if (release.removed) await dropBranches(ports, workspaceRefOf(run, frozen));
      return release;
    },

    async check(place, { order }, signal) {
      const { id } = place.run;
      const ending = await records.whileLogging(id, () => shipping(place, runCheck(ports, place, order, signal)));
      await records.sendLog(id);
      return ending;
    },
  };

  return async function answer<Name extends AtRest>(
    { runId, name, input }: { runId: string; name: Name; input: Requests[Name][0] },
    signal: AbortSignal,
  ) {
    const site = await link.workerSite({ runId }, { signal });
    const { env = {} } = input as { env?: Variables };
    const local = { ...site, ...(await localise(ports, { ...site, env })) };
    return answers[name]({ ...local, workspace: workspaceOf(ports, local) }, input, signal);
  };
}
