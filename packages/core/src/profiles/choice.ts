import { isRefusal, refuse } from "../errors.ts";
import type { AgentWish } from "../providers/cast.ts";
import type { SettingsLayer } from "../settings/settings.ts";
import type { Reader } from "../storage/store.ts";
import { readAgentFile } from "./agent-file.ts";
import { agentNamesIn, DEFAULT_PROFILE, NO_PROFILE, type Profile, type ProfileCopy } from "./profile.ts";

export function findProfile(
  reader: Reader,
  projectId: string,
  name: string,
  code: "profile_not_found" | "invalid_profile" = "profile_not_found",
) {
  const all = reader.profiles.of(projectId);
  const remedy =
    all.length > 0
      ? `Choose one of: ${all.map((profile) => profile.name).join(", ")}.`
      : "Make one with `railyard profile create`.";
  return all.find((profile) => profile.name === name) ?? refuse(code, `There is no profile "${name}". ${remedy}`);
}

/** For a rail or a setting that is to name one. */
export function refuseUnknownProfile(reader: Reader, projectId: string, name: string | null | undefined) {
  const found = name && name !== NO_PROFILE ? findProfile(reader, projectId, name, "invalid_profile") : undefined;
  return isRefusal(found) ? found : undefined;
}

/** The profile of a launch that names none. A name in the settings of all projects holds for those that have it. */
export function usualProfile(reader: Reader, projectId: string) {
  const all = reader.profiles.of(projectId);
  for (const name of [reader.settings.get(projectId).profile, reader.settings.get(null).profile, DEFAULT_PROFILE]) {
    const profile = all.find((one) => one.name === name);
    if (profile || name === NO_PROFILE) return profile;
  }
  return undefined;
}

const copyOf = (reader: Reader, { projectId, name, definition }: Profile): ProfileCopy => ({
  name,
  definition,
  agents: agentNamesIn(definition)
    .flatMap((agent) => reader.customAgents.get(projectId, agent) ?? [])
    .map((agent) => ({
      name: agent.name,
      version: agent.version,
      instructions: readAgentFile(agent.markdown).instructions,
    })),
});

export function chooseProfile(reader: Reader, projectId: string, named: string | undefined) {
  if (named === NO_PROFILE) return null;
  const profile =
    named === undefined ? usualProfile(reader, projectId) : findProfile(reader, projectId, named, "invalid_profile");
  return isRefusal(profile) ? profile : profile ? copyOf(reader, profile) : null;
}

/** What a profile sets for the whole run. Its roles are not here, because they depend on the spec and the loop. */
export function layerOf({ definition }: ProfileCopy, flags: SettingsLayer, storedProvider: string): SettingsLayer {
  const { provider, model, effort } = definition;
  // Their models were chosen for the profile's provider, whichever a flag names.
  const pinned = (wish: AgentWish | undefined) =>
    wish && { ...wish, provider: wish.provider ?? provider ?? storedProvider };
  const fallback = pinned(definition.fallback);
  return {
    provider,
    model,
    effort,
    // A provider cannot stand in for itself.
    fallback: fallback?.provider === flags.provider ? undefined : fallback,
    strongRepair: pinned(definition.strongRepair),
  };
}

/** For a revision that names a profile: the flags of the launch before it must not win over that. */
export function withoutCasting(flags: SettingsLayer = {}): SettingsLayer {
  const casting = ["provider", "model", "effort", "roles", "fallback", "strongRepair"];
  return Object.fromEntries(Object.entries(flags).filter(([name]) => !casting.includes(name)));
}
