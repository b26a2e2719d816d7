import * as Effect from "effect/Effect";
import { usesConventionalCommits } from "../delivery/names.ts";
import { refuse } from "../errors.ts";
import { forgeVariables } from "../forges/locate.ts";
import { joinPlans, prepareMembers, refuseJointly, refuseLoopJointly, type Scope } from "../joint/launch.ts";
import { ownRoles } from "../loops/library.ts";
import type { Loop } from "../loops/loop.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { agentsLeft, auditionRoutes, castProfile, leftToCast, playersIn } from "../profiles/casting.ts";
import { chooseProfile, layerOf, withoutCasting } from "../profiles/choice.ts";
import type { ProfileCopy } from "../profiles/profile.ts";
import type { Project, Repository } from "../projects/project.ts";
import { membersOf } from "../providers/cast.ts";
import { chooseSandbox, findSandbox } from "../sandbox/choice.ts";
import { configure, storedSettings } from "../settings/configure.ts";
import { commonVariables, gitVariables, pickVariables } from "../settings/environment.ts";
import type { Settings, SettingsLayer } from "../settings/settings.ts";
import { goesToWorkers, pluginStepsIn, refuseUnworkable } from "../workers/fitness.ts";
import { audition, castFor, refuseSwitchedOff, refuseUncappable } from "./casting.ts";
import { arranged, chooseLoop } from "./loop-choice.ts";
import type { LaunchOptions } from "./operations.ts";
import { agentVariableNames, chooseProvider } from "./provider-choice.ts";
import { findTarget } from "./target.ts";

/** What a later generation takes from the delivery that it continues. */
interface Inherited {
  flags: SettingsLayer;
  /** Null if it had none. */
  profile?: ProfileCopy | null;
  base: { branch: string; explicit: boolean };
}

interface Continuing extends Inherited {
  loop(settings: Settings): Loop;
}

/** A launch's options as a layer of settings, over those of the launch that it continues. */
function flagsOf(options: LaunchOptions, earlier: SettingsLayer = {}): SettingsLayer {
  const { loopId, provider, model, effort, fallback, checks, setup, parallel, openPullRequest } = options;
  const { maxCostUsd, maxTokens, maxMinutes, strongRepair, writeScope, racePick } = options;
  const roles = options.roles && { ...earlier.roles, ...options.roles };
  const given = {
    loop: loopId,
    provider,
    model,
    effort,
    roles,
    providers: options.providers && { ...earlier.providers, ...options.providers },
    fallback,
    strongRepair,
    writeScope,
    racePick,
    checks,
    setup,
    maxCostUsd,
    maxTokens,
    maxMinutes,
    openPullRequest,
  };
  const named = Object.entries({ ...given, agentSlots: parallel, checkSlots: parallel }).filter(
    ([, value]) => value !== undefined,
  );
  const switched = provider !== undefined && provider !== earlier.provider;
  return { ...earlier, ...(switched && { model: undefined, effort: undefined }), ...Object.fromEntries(named) };
}

/** The base, the settings and the provider that a launch in this repository would have. */
export const planFor = Effect.fnUntraced(function* (
  ports: Ports,
  project: Project,
  repository: Repository,
  options: LaunchOptions,
  inherited?: Inherited,
) {
  const { reuseFetch, providerOptions } = options;
  const env = options.env ?? ports.host.env;
  const keeps = options.profile === undefined;
  const flag = flagsOf(options, keeps ? inherited?.flags : withoutCasting(inherited?.flags));
  const copy = yield* rule(() =>
    keeps && inherited?.profile !== undefined
      ? inherited.profile
      : chooseProfile(ports.store.read, project.id, options.profile),
  );
  const base =
    inherited?.base ?? (options.baseBranch === undefined ? undefined : { branch: options.baseBranch, explicit: true });
  const storedProvider = storedSettings(ports, project).provider;
  const configured = yield* configure(ports, project, repository, {
    env,
    flag,
    profile: copy ? layerOf(copy, flag, storedProvider) : undefined,
    reuseFetch,
    base,
  });
  const { provider: id, providers: stored } = configured.settings;
  const wished = { ...configured.settings, providers: { ...stored, [id]: { ...stored[id], ...providerOptions } } };
  if (options.race && options.strongRepair)
    return yield* Effect.fail(
      refuse("invalid_settings", "A race has no strong repair. Let the strong model race instead."),
    );
  const cast = yield* rule(() =>
    castFor(ports.providers, wished, { ownRoles: ownRoles(ports.store.read), race: options.race }),
  );
  const settings: Settings = {
    ...wished,
    provider: cast.lead.provider,
    model: cast.lead.model,
    profile: copy?.name ?? null,
  };
  const profile = copy && castProfile(ports.providers, copy, { settings: wished, flags: flag, storedProvider });
  const choices = yield* Effect.forEach([...membersOf(cast), ...playersIn(profile)], ({ provider }) =>
    rule(() => chooseProvider(ports.providers, settings, provider)),
  );
  const flags = providerOptions
    ? { ...flag, providers: { ...flag.providers, [id]: { ...flag.providers?.[id], ...providerOptions } } }
    : flag;
  const needs = [...new Set(choices.flatMap((choice) => agentVariableNames(choice, settings)))];
  const variables = [...commonVariables, ...forgeVariables(ports.forges), ...needs];
  return {
    ...configured,
    settings,
    cast,
    profile,
    providerName: choices[0]?.provider.name ?? id,
    variables,
    needs,
    flags,
  };
});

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
