import * as Effect from "effect/Effect";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { primaryOf, type Project, type Repository } from "../projects/project.ts";
import type { Base } from "../projects/repositories.ts";
import { detectCommands, isManifest } from "../verification/detect.ts";
import { gitVariables, type Variables } from "./environment.ts";
import { REPOSITORY_FILE, repositoryFileIn } from "./repository-file.ts";
import { layerFor } from "./repository-layer.ts";
import { resolveSettings } from "./resolve.ts";
import type { SettingsLayer } from "./settings.ts";

type ConfigurePorts = Pick<Ports, "store" | "repositories">;

const layersOf = ({ store }: Pick<Ports, "store">, project: Project, repository = primaryOf(project)) => ({
  global: store.read.settings.get(null),
  project: layerFor(store.read, project, repository),
});

/** The settings that need no repository to be read. */
export const storedSettings = (ports: Pick<Ports, "store">, project: Project) =>
  resolveSettings(layersOf(ports, project)).settings;

/** The settings that hold for work on top of a commit. */
export const settingsAt = Effect.fnUntraced(function* (
  ports: ConfigurePorts,
  project: Project,
  repository: Repository,
  base: Base,
  env: Variables,
  flag: SettingsLayer,
  profile?: SettingsLayer,
) {
  const wanted = (name: string) => name === REPOSITORY_FILE || isManifest(name);
  const root = yield* promised(() => ports.repositories.readRoot(repository, base.commit, wanted, gitVariables(env)));
  const file = yield* rule(() => repositoryFileIn(root, base.branch));
  return {
    ...resolveSettings({
      ...layersOf(ports, project, repository),
      profile,
      flag,
      detected: detectCommands(root),
      "railyard.yaml": file,
    }),
    repository,
    base,
    rootNames: [...root.keys()],
    usesOpenSpec: root.has("openspec/"),
  };
});

/** Finds a repository's base commit, and the settings there. */
export const configure = Effect.fnUntraced(function* (
  ports: ConfigurePorts,
  project: Project,
  repository: Repository,
  request: {
    env: Variables;
    flag?: SettingsLayer;
    profile?: SettingsLayer;
    reuseFetch?: boolean;
    base?: { branch: string; explicit: boolean };
  },
) {
  const { env, flag = {}, reuseFetch = false } = request;
  const { baseBranch, baseRemote } = resolveSettings(layersOf(ports, project, repository)).settings;
  const wanted = { branch: baseBranch, explicit: false, ...request.base, remote: baseRemote, reuseFetch };
  const base = yield* promised(() => ports.repositories.resolveBase(repository, wanted, gitVariables(env)));
  return yield* settingsAt(ports, project, repository, base, env, flag, request.profile);
});

export type Configured = Effect.Success<ReturnType<typeof configure>>;
