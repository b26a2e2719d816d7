import * as Effect from "effect/Effect";

import { refuse } from "../errors.ts";
import { deliveriesOf } from "../joint/shares.ts";
import type { OnAdmitted } from "../launch/admit.ts";
import { startRuns } from "../launch/start-runs.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Repository } from "../projects/project.ts";
import { gitVariables, type Variables } from "../settings/environment.ts";
import type { Spec } from "../specs/spec.ts";
import { type Autopilot, entryOf, withEntry } from "./autopilot.ts";
import { inOrder } from "./order.ts";
import type { Task } from "./plan.ts";
import { isOverLimit, saveAutopilot, withholdAutoMerge } from "./record.ts";
import { deliveriesFor, markOf, specFinder } from "./survey.ts";

/** The local branch takes the remote's place if it alone has a prerequisite, or was asked for and has more. */
const baseIn = Effect.fnUntraced(function* (
  ports: Ports,
  autopilot: Autopilot,
  spec: Spec,
  repository: Repository,
  env: Variables,
) {
  const { read } = ports.store;
  const base = autopilot.bases[repository.id];
  if (!base)
    return yield* Effect.fail(
      refuse(
        "repository_scope_incomplete",
        `It changes ${repository.name}, as no spec did when the autopilot began. Start it again to take that in.`,
      ),
    );
  const { branch, remote } = base;
  if (!remote) return { name: branch, lacksLanded: false };
  const ofRemote = { name: `${remote}/${branch}`, lacksLanded: false };
  const merged = inOrder(specFinder(read, spec.projectId), [spec.id])
    .flatMap((node) => (node.inScope ? [] : deliveriesFor(read, node.spec)))
    .filter(({ repositoryId, decision }) => repositoryId === repository.id && decision === "merged");
  const mergedHere = merged.flatMap(({ pullRequest, head }) => (!pullRequest && head ? head.commit : []));
  const isAskedFor = autopilot.options.baseBranch === branch;
  if (mergedHere.length === 0 && !isAskedFor) return ofRemote;

  const history = ports.repositories.history(repository, gitVariables(env));
  const here = yield* promised(() => history.tip(branch));
  if (here === null) return ofRemote;
  const there = yield* promised((signal) => history.fetch(remote, branch, signal));
  const isOnlyHere = (commit: string) =>
    promised(async () => (await history.contains(here, commit)) && !(there && (await history.contains(there, commit))));
  if ((yield* Effect.filter(isAskedFor ? [here] : mergedHere, isOnlyHere)).length === 0) return ofRemote;
  const isBehind = there !== null && !(yield* promised(() => history.contains(here, there)));
  if (isBehind && merged.some(({ pullRequest }) => pullRequest))
    return yield* Effect.fail(
      refuse(
        "invalid_base_branch",
        `It needs work that only your ${branch} has, and work that was merged on ${remote}. Pull ${ofRemote.name} into ${branch}.`,
      ),
    );
  return { name: branch, lacksLanded: isBehind };
});

const overtaken = () => refuse("stale_decision", "Things changed while it was being started.");

/** The launch and the autopilot's note of it are one transaction, so that no crash can start a spec twice. */
export const launch = Effect.fnUntraced(function* (
  ports: Ports,
  autopilot: Autopilot,
  { specId, on, mark }: Extract<Task, { kind: "launch" }>,
  env: Variables,
) {
  const { store, clock } = ports;
  const { projectId } = autopilot;
  const spec = store.read.specs.get(projectId, specId);
  if (!spec) return yield* Effect.fail(overtaken());
  const bases: Record<string, string | undefined> = {};
  let since = on ? (on.work?.isOwn ? entryOf(autopilot, on.id).since : 0) : autopilot.landed.length;
  for (const repository of store.read.projects.get(projectId)?.repositories ?? []) {
    if (!spec.repositoryIds.includes(repository.id)) continue;
    const base = on?.work?.branch ? undefined : yield* baseIn(ports, autopilot, spec, repository, env);
    bases[repository.id] = on?.work?.branch ?? base?.name;
    if (base?.lacksLanded) since = 0;
  }

  const onAdmitted: OnAdmitted = (tx, runs) => {
    const now = clock.now();
    const current = tx.autopilots.get(autopilot.id);
    const lower = tx.deliveries.get(on?.work?.deliveryId ?? "");
    const deliveries = runs.flatMap((run) => deliveriesOf(tx, run));
    const frozen = runs.flatMap(({ id }) => tx.runs.frozen(id).specs);
    const isAsPlanned =
      current?.state === "on" &&
      frozen.every(
        ({ ownerRunId, prerequisites }) =>
          ownerRunId === spec.ownerRunId && prerequisites.join() === spec.prerequisites.join(),
      ) &&
      (!lower || (markOf(tx, lower) === mark && deliveries[0]?.baseCommit === lower.head?.commit));
    if (!current || !isAsPlanned || isOverLimit(tx, projectId)) return overtaken();
    const unfetched = runs.flatMap(({ warnings }) => warnings).find(({ code }) => code === "base_not_fetched");
    if (unfetched) return refuse("git_failed", unfetched.message.replace(/, so the work starts .*/, "."));

    // Its prerequisites are in the branch that it rests on.
    for (const run of runs)
      tx.runs.put({ ...run, warnings: run.warnings.filter(({ code }) => code !== "prerequisite_open") });
    if (current.accept) withholdAutoMerge(tx, deliveries, now);
    const rootIds = [...entryOf(current, specId).rootIds, ...deliveries.map(({ rootId }) => rootId)];
    saveAutopilot(
      tx,
      withEntry({ ...current, hasLaunched: true }, specId, { rootIds, since, again: false, setback: null }),
      now,
    );
    return undefined;
  };
  return yield* startRuns(
    ports,
    { ...autopilot.options, projectId, specs: [specId], together: false, env },
    onAdmitted,
    bases,
  );
});
