import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { builtInLoops } from "../loops/built-in.ts";
import { validateLoop } from "../loops/validate.ts";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Project, Repository } from "../projects/project.ts";
import { configure } from "../settings/configure.ts";
import { commonVariables, gitVariables, pickVariables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { stepKinds } from "../steps/registry.ts";
import type { LaunchOptions } from "./operations.ts";
import { agentVariableNames, chooseProvider, preflight, refuseUncappable } from "./provider-choice.ts";

function loopFor(settings: Settings) {
  const loop = builtInLoops.get(settings.loop)?.(settings);
  if (!loop)
    return refuse(
      "loop_not_found",
      `There is no loop "${settings.loop}". Choose one of: ${[...builtInLoops.keys()].join(", ")}.`,
    );
  const errors = validateLoop(loop, stepKinds);
  return errors.length === 0
    ? loop
    : refuse("invalid_loop", errors.map(({ message }) => message).join(" "), { errors });
}

/** The base, the settings and the provider that a launch in this repository would have. */
export const planFor = Effect.fnUntraced(function* (
  ports: Ports,
  project: Project,
  repository: Repository,
  options: LaunchOptions,
) {
  const { loopId, provider, model, effort, baseBranch, checks, setup, maxCostUsd, parallel, reuseFetch } = options;
  const slots = { agentSlots: parallel, checkSlots: parallel };
  const flag = { loop: loopId, provider, model, effort, baseBranch, checks, setup, maxCostUsd, ...slots };
  const env = options.env ?? ports.host.env;
  const configured = yield* configure(ports, project, repository, { env, flag, reuseFetch });
  const choice = yield* rule(() => chooseProvider(ports.providers, configured.settings, options.providerOptions ?? {}));
  const settings: Settings = {
    ...configured.settings,
    model: configured.settings.model ?? choice.provider.defaultModel,
    providers: { [choice.provider.id]: choice.given },
  };
  const variables = [...commonVariables, ...agentVariableNames(choice.provider, settings)];
  return { ...configured, settings, choice, variables };
});

/** All that can refuse a launch or take time, done before anything is stored. */
export const prepareLaunch = Effect.fnUntraced(function* (
  ports: Ports,
  project: Project,
  repository: Repository,
  options: LaunchOptions,
) {
  const offered = options.env ?? ports.host.env;
  if ((options.sandbox ?? ports.host.env.RAILYARD_SANDBOX) === "required")
    return yield* Effect.fail(
      refuse(
        "sandbox_unavailable",
        "A sandbox is required, and this version of Railyard has none. Set RAILYARD_SANDBOX=auto to run without one.",
      ),
    );
  const plan = yield* planFor(ports, project, repository, options);
  const loop = yield* rule(() => loopFor(plan.settings));
  yield* rule(() => refuseUncappable(plan.choice.provider, plan.settings.maxCostUsd));
  const env = pickVariables(offered, plan.variables);
  const [{ billing }, branches] = yield* Effect.all(
    [
      preflight(ports, plan.choice, plan.settings, env),
      promised(() => ports.repositories.branches(repository, gitVariables(env))),
    ],
    { concurrency: 2 },
  );
  return { ...plan, loop, env, billing, branches };
});

export type Prepared = Effect.Success<ReturnType<typeof prepareLaunch>>;
