import * as Effect from "effect/Effect";
import { promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Project, Repository } from "../projects/project.ts";
import { detectCommands, isManifest } from "../verification/detect.ts";
import { gitVariables, type Variables } from "./environment.ts";
import { parseRepositoryFile, REPOSITORY_FILE } from "./repository-file.ts";
import { resolveSettings } from "./resolve.ts";
import type { SettingsLayer } from "./settings.ts";

/** Finds a repository's base commit, and the settings that hold for work that starts from it. */
export const configure = Effect.fnUntraced(function* (
  { store, repositories }: Pick<Ports, "store" | "repositories">,
  project: Project,
  repository: Repository,
  request: { env: Variables; flag?: SettingsLayer; reuseFetch?: boolean },
) {
  const { flag = {}, reuseFetch = false } = request;
  const env = gitVariables(request.env);
  const stored = { global: store.read.settings.get(null), project: store.read.settings.get(project.id), flag };
  const branch = resolveSettings(stored).settings.baseBranch;
  const explicit = flag.baseBranch !== undefined;
  const base = yield* promised(() => repositories.resolveBase(repository, { branch, explicit, reuseFetch }, env));
  const wanted = (name: string) => name === REPOSITORY_FILE || isManifest(name);
  const root = yield* promised(() => repositories.readRoot(repository, base.commit, wanted, env));
  const file = yield* rule(() => parseRepositoryFile(root.get(REPOSITORY_FILE) ?? "", base.branch));
  return {
    ...resolveSettings({ ...stored, detected: detectCommands(root), "railyard.yaml": file }),
    repository,
    base,
    usesOpenSpec: root.has("openspec/"),
  };
});

export type Configured = Effect.Success<ReturnType<typeof configure>>;
