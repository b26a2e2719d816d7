import * as Effect from "effect/Effect";
import { event } from "../events/event.ts";
import { withProgress } from "../events/progress.ts";
import { forgeVariables } from "../forges/locate.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import { chooseSandbox } from "../sandbox/choice.ts";
import { enclosureFor } from "../sandbox/enclosure.ts";
import { configure, type Configured } from "../settings/configure.ts";
import { commonVariables, gitVariables, pickVariables } from "../settings/environment.ts";
import { layerFor, saveLayer } from "../settings/repository-layer.ts";
import { type SettingsLayer, variableName } from "../settings/settings.ts";
import { TRIAL_SLOT } from "../workspaces/place.ts";
import { neededVariables } from "./needed-variables.ts";
import type { Proof, verificationOperations } from "./operations.ts";
import { verifyCommit } from "./reverify.ts";
import { trial } from "./trial.ts";

/** Every shell sets these, and most repositories mention them. */
const SHELL_VARIABLES = ["PWD", "OLDPWD", "SHLVL", "TERM", "TMPDIR", "CI", "EDITOR", "NODE", "_", "npm_*"];

/** What `init` stores. Whatever `railyard.yaml` decides stays with that file, so that its later edits take effect. */
function layerToSave({ settings, sources }: Configured, variables: string[]): SettingsLayer {
  const ours = (key: "checks" | "setup") => sources[key] !== "railyard.yaml" && settings[key].length > 0;
  const newVariables = sources.variables === "flag" || variables.length > settings.variables.length;
  return {
    ...(ours("checks") && { checks: settings.checks }),
    ...(ours("setup") && { setup: settings.setup }),
    ...(newVariables && { variables }),
  };
}

export const verificationUseCases = (ports: Ports): Handlers<typeof verificationOperations> => {
  const { store, host, repositories, providers, clock } = ports;
  return {
    verifyCommit: (input) => verifyCommit(ports, input),

    findVariables: Effect.fnUntraced(function* ({ projectId, repositoryId, names, env = host.env }) {
      const project = yield* rule(() => findProject(store.read, projectId));
      const repository = yield* rule(() => findRepository(project, repositoryId));
      const { base } = yield* configure(ports, project, repository, { env });
      const known = [
        ...commonVariables,
        ...SHELL_VARIABLES,
        ...forgeVariables(ports.forges),
        ...providers.list().flatMap((p) => p.variables),
      ];
      const excluded = pickVariables(Object.fromEntries(names.map((name) => [name, ""])), known);
      const open = names.filter((name) => !(name in excluded) && variableName.safeParse(name).success);
      const mentioned = yield* promised(() => repositories.mentions(repository, base.commit, open, gitVariables(env)));
      return { names: mentioned.slice(0, 100) };
    }),

    initProject: Effect.fnUntraced(function* ({
      projectId,
      repositoryId,
      candidates,
      force,
      sandbox: mode,
      env = host.env,
      ...flag
    }) {
      const project = yield* rule(() => findProject(store.read, projectId));
      const repository = yield* rule(() => findRepository(project, repositoryId));
      const configured = yield* configure(ports, project, repository, { env, flag });
      const { settings } = configured;
      const sandbox = yield* promised(() => chooseSandbox(ports, { mode, env, settings }));
      const enclosure = enclosureFor(store.read, providers, { projectId, tool: sandbox.tool, settings, env });
      const declared = configured.settings.variables;
      const untried = candidates.filter((name) => !declared.includes(name) && env[name] !== undefined);

      async function prove(say: (text: string) => void, signal: AbortSignal): Promise<Proof> {
        const attempt = (extra: string[]) => {
          if (extra.length > 0) say(`Trying with ${extra.join(", ")}`);
          return trial(ports, {
            configured,
            env,
            enclosure,
            variables: [...declared, ...extra],
            slot: TRIAL_SLOT,
            signal,
            say,
          });
        };
        let result = await attempt([]);
        let variables = declared;
        if (!result.passed && untried.length > 0) {
          const retried = await attempt(untried);
          if (retried.passed) {
            result = retried;
            variables = [
              ...declared,
              ...(await neededVariables(untried, async (some) => (await attempt(some)).passed)),
            ];
          }
        }
        const layer = layerToSave(configured, variables);
        const saved = (result.passed || force) && Object.keys(layer).length > 0;
        if (saved)
          store.write((tx) => {
            saveLayer(tx, project, repository, { ...layerFor(tx, project, repository), ...layer });
            tx.events.append(event("settings.updated", clock.now(), { projectId }, { names: Object.keys(layer) }));
          });
        const { passed, setup, checks, notes } = result;
        return { type: "result", passed, setup, checks, notes, variables, saved };
      }

      return (signal: AbortSignal) =>
        withProgress<Proof | { type: "progress"; text: string }>(
          (report, stop) => prove((text) => report({ type: "progress", text }), stop),
          signal,
        );
    }),
  };
};
