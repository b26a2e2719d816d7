import type { Repository } from "../projects/project.ts";
import type { Settings } from "../settings/settings.ts";
import type { Command } from "../verification/command.ts";

export interface Configuration {
  repository: Repository;
  settings: Settings;
}

/** As they are run from the folder that holds the worktrees. */
const commandsOf = (members: readonly Configuration[], key: "checks" | "setup" | "teardown") =>
  members.flatMap(({ repository: { name }, settings }) =>
    settings[key].map((command): Command => ({
      ...command,
      repository: name,
      cwd: command.cwd ? `${name}/${command.cwd}` : name,
    })),
  );

/** Each repository keeps its commands and its write scope, the stricter proof holds for all, and the first decides the rest. */
export function joinSettings(members: readonly [Configuration, ...Configuration[]]): Settings {
  const all = members.map(({ settings }) => settings);
  const scopeOf = ({ repository: { name }, settings: { writeScope } }: Configuration) =>
    [...(writeScope.every((pattern) => pattern.startsWith("!")) ? ["**"] : []), ...writeScope].map((pattern) =>
      pattern.replace(/^(!?)(\.\/|\.$)?/, `$1${name}/`),
    );
  return {
    ...members[0].settings,
    checks: commandsOf(members, "checks"),
    setup: commandsOf(members, "setup"),
    teardown: commandsOf(members, "teardown"),
    // They are told one repository's changed paths.
    quickChecks: [],
    variables: [...new Set(all.flatMap(({ variables }) => variables))],
    writeScope: all.some(({ writeScope }) => writeScope.length > 0) ? members.flatMap(scopeOf) : [],
    lfs: all.every(({ lfs }) => lfs === "skip") ? "skip" : "fetch",
    cleanRoom: (["always", "auto"] as const).find((mode) => all.some(({ cleanRoom }) => cleanRoom === mode)) ?? "never",
    baseline: all.some(({ baseline }) => baseline),
    redGreen: all.some(({ redGreen }) => redGreen),
    approvalBeforeArchive: all.some(({ approvalBeforeArchive }) => approvalBeforeArchive),
    commandTimeoutMinutes: Math.max(...all.map(({ commandTimeoutMinutes }) => commandTimeoutMinutes)),
  };
}
