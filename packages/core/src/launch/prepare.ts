import * as Effect from "effect/Effect";
import { usesConventionalCommits } from "../delivery/names.ts";
import { refuse } from "../errors.ts";
import { forgeVariables } from "../forges/locate.ts";
import { joinPlans, prepareMembers, refuseJointly, refuseLoopJointly, type Scope } from "../joint/launch.ts";
import type { Loop } from "../loops/loop.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { agentsLeft, auditionRoutes, leftToCast } from "../profiles/casting.ts";
import type { Project, Repository } from "../projects/project.ts";
import { chooseSandbox, findSandbox } from "../sandbox/choice.ts";
import { storedSettings } from "../settings/configure.ts";
import { commonVariables, gitVariables, pickVariables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { goesToWorkers, pluginStepsIn, refuseUnworkable } from "../workers/fitness.ts";
import { audition, refuseSwitchedOff, refuseUncappable } from "./casting.ts";
import { arranged, chooseLoop } from "./loop-choice.ts";
import type { LaunchOptions } from "./operations.ts";
import { type Inherited, planFor } from "./plan.ts";
import { findTarget } from "./target.ts";

interface Continuing extends Inherited {
  loop(settings: Settings): Loop;
}

/** All that can refuse a launch or take time, done before anything is stored. */
export const prepareLaunch = Effect.fnUntraced(function* (
  ports: Ports,
  project: Project,
  repository: Repository,
  options: LaunchOptions,
  inherited?: Continuing,
  scope: Scope = [],
) {
  const { targetPrNumber, followUp } = options;
  const offered = options.env ?? ports.host.env;
  if (followUp && targetPrNumber === undefined && !inherited)
    return yield* Effect.fail(
      refuse("follow_up_requires_target", "A follow-up belongs to a pull request. Give its number."),
    );
  if (targetPrNumber !== undefined && scope.length > 0)
    return yield* Effect.fail(refuseJointly("Work on a pull request that exists"));
  if (targetPrNumber !== undefined && options.baseBranch !== undefined)
    return yield* Effect.fail(
      refuse("invalid_target_pr", "A pull request has its own base. Leave the base branch out."),
    );

  const history = ports.repositories.history(
    repository,
    pickVariables(offered, [...commonVariables, ...forgeVariables(ports.forges)]),
  );
  const target =
    targetPrNumber === undefined
      ? null
      : yield* findTarget(ports, history, storedSettings(ports, project), offered, targetPrNumber);
  // The checks for work on a pull request come from its base, not from the branch under review.
  const from = target ? { flags: {}, base: { branch: target.baseBranch, explicit: false } } : inherited;
  const plans = yield* Effect.forEach(scope, (member) =>
    planFor(
      ports,
      project,
      member.repository,
      { ...options, baseBranch: member.baseBranch ?? options.baseBranch },
      from && { ...from, base: member.base ?? from.base },
    ).pipe(
      Effect.mapError(({ code, message, details }) =>
        refuse(code, `In ${member.repository.name}: ${message}`, details),
      ),
    ),
  );
  const own = plans.find((one) => one.repository.id === repository.id);
  const plan = own ? joinPlans(own, plans) : yield* planFor(ports, project, repository, options, from);
  const choice = inherited
    ? { loop: arranged(inherited.loop(plan.settings), plan), loopName: "", takesSpec: true, settings: plan.settings }
    : yield* rule(() => chooseLoop(ports, plan));
  const { loop } = choice;
  if (scope.length > 0) yield* rule(() => refuseLoopJointly(loop));
  const unrouted = leftToCast(loop, plan.cast, plan.profile);
  const agents = agentsLeft(plan.cast, loop, unrouted);
  yield* rule(
    () =>
      refuseSwitchedOff(ports.store.read, project.id, plan.cast, unrouted) ??
      refuseUncappable(ports, project.id, agents, choice.settings),
  );
  const env = pickVariables(offered, plan.variables);
  const onWorkers = goesToWorkers(ports.store.read, plan.settings);
  const wish = { mode: options.sandbox, env, settings: plan.settings };
  const sandbox = yield* promised(() => (onWorkers ? findSandbox : chooseSandbox)(ports, wish));
  const needs = { agents, settings: plan.settings, steps: pluginStepsIn(loop), sandbox: sandbox.mode === "required" };
  if (onWorkers) yield* rule(() => refuseUnworkable(ports.store.read, needs));
  const [cast, branches, subjects] = yield* Effect.all(
    [
      audition(ports, plan.cast, agents, plan.settings, env, onWorkers),
      promised(() => ports.repositories.branches(repository, gitVariables(env))),
      promised(() => history.subjects(plan.base.commit)),
    ],
    { concurrency: 3 },
  );
  const routes = yield* auditionRoutes(
    ports,
    project.id,
    { ...plan, ...choice, cast, onWorkers },
    agentsLeft(cast, loop, unrouted),
    env,
  );
  const conventional = usesConventionalCommits(plan.rootNames, subjects);
  // A base that was only looked up for its settings has nothing to warn of.
  const base = inherited || target ? { ...plan.base, warnings: [] } : plan.base;
  const members = yield* prepareMembers(ports, plans, env);
  // A run's branch has one name in all its repositories.
  const taken = [...branches, ...members.flatMap((member) => member.branches)];
  return {
    ...plan,
    ...choice,
    base,
    env,
    sandbox,
    onWorkers,
    // Workers have their own logins, so the run does not depend on the launch's.
    needs: onWorkers ? plan.settings.variables : plan.needs,
    ...routes,
    branches: taken,
    conventional,
    target,
    members,
    brief: { followUp },
  };
});

export type Prepared = Effect.Success<ReturnType<typeof prepareLaunch>>;
