import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { forgeVariables } from "../forges/locate.ts";
import { ownRoles } from "../loops/library.ts";
import { rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { castProfile, playersIn } from "../profiles/casting.ts";
import { chooseProfile, layerOf, withoutCasting } from "../profiles/choice.ts";
import type { ProfileCopy } from "../profiles/profile.ts";
import type { Project, Repository } from "../projects/project.ts";
import { membersOf } from "../providers/cast.ts";
import { configure, storedSettings } from "../settings/configure.ts";
import { commonVariables } from "../settings/environment.ts";
import type { Settings, SettingsLayer } from "../settings/settings.ts";
import { castFor } from "./casting.ts";
import type { LaunchOptions } from "./operations.ts";
import { agentVariableNames, chooseProvider } from "./provider-choice.ts";

/** What a later generation takes from the delivery that it continues. */
export interface Inherited {
  flags: SettingsLayer;
  /** Null if it had none. */
  profile?: ProfileCopy | null;
  base: { branch: string; explicit: boolean };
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
