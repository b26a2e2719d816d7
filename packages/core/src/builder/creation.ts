import * as Effect from "effect/Effect";
import { isRefusal, messageOf, refuse } from "../errors.ts";
import { contextFor, forgeVariables } from "../forges/locate.ts";
import { givenFields } from "../operations/given.ts";
import { promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject, projectHolding } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import { register } from "../projects/register.ts";
import { gitVariables, pickVariables, type Variables } from "../settings/environment.ts";
import { globalSettings } from "../settings/resolve.ts";
import { oneLine } from "../text/terminal.ts";
import { NO_COMMANDS } from "../verification/adoption.ts";
import type { Blueprint } from "./blueprint.ts";
import { firstFiles } from "./design.ts";
import { addDrafted, type Change, changeBlueprint, findBlueprint, refuseWorking } from "./record.ts";
import { refuseCreation } from "./stages.ts";

interface Request {
  blueprintId: string;
  folder?: string;
  /** Null gives up a repository that was asked for earlier. */
  remote?: { forge: string; name: string } | null;
  env?: Variables;
}

const changing = ({ store, clock }: Ports, id: string, change: Change) =>
  transact(store, (tx) => changeBlueprint(tx, id, change, clock.now()));

function hostingOf({ forges }: Ports, id: string) {
  const forge = forges.list().find((one) => one.id === id);
  return forge?.repositories
    ? { forge, hosting: forge.repositories }
    : refuse("no_forge", `No forge "${id}" that can make repositories is loaded. Create the project without one.`);
}

function remoteAfter({ remote }: Blueprint, wish: Request["remote"]) {
  const stands = wish === undefined || remote?.url || (wish?.forge === remote?.forge && wish?.name === remote?.name);
  return stands ? remote : wish && { ...wish, claimed: false, url: null };
}

/** Makes the repository, and then the project with its settings and specs in one transaction. */
const establish = Effect.fnUntraced(function* (ports: Ports, known: Blueprint, request: Request, env: Variables) {
  const { store, repositories, clock, host } = ports;
  const { id } = known;
  const wanted = request.folder ?? known.folder;
  if (wanted === null) return yield* Effect.fail(refuse("invalid_request", "Name a folder for the project."));
  const folder = yield* promised(() => repositories.vacancy(wanted, id, env));
  const { design } = yield* changing(ports, id, (blueprint, tx) => {
    const holder = tx.projects.all().find((project) => project.repositories.some(({ path }) => path === folder));
    if (holder && folder !== blueprint.folder)
      return refuse("repository_in_use", `${folder} belongs to the project "${holder.name}". Choose another folder.`);
    if (`${folder}/`.startsWith(`${host.home}/`))
      return refuse("folder_unusable", `${folder} is in Railyard's data folder. Choose another folder.`);
    const fields = { folder, remote: remoteAfter(blueprint, request.remote), failure: null };
    return refuseWorking(blueprint) ?? refuseCreation(blueprint) ?? fields;
  });

  const { signingTimeoutMinutes } = globalSettings(store.read);
  const first = { folder, mark: id, files: firstFiles(design), signingTimeoutMs: signingTimeoutMinutes * 60_000 };
  const found = yield* promised(() => repositories.found(first, env));

  yield* changing(ports, id, (blueprint, tx) => {
    const now = clock.now();
    // After a crash, a command that was run in the folder may have registered it.
    const project =
      projectHolding(tx, found.gitDir) ?? register(tx, ports.ids, { id, name: oneLine(design.name), found }, now);
    tx.settings.put(project.id, { ...NO_COMMANDS, ...givenFields(blueprint.writer), ...tx.settings.get(project.id) });
    const added = addDrafted(tx, project, blueprint, now);
    return isRefusal(added) ? added : { ...added, projectId: project.id };
  });
});

/** Looks before it acts, and takes only a name that it has seen to be free. */
const publish = Effect.fnUntraced(function* (ports: Ports, { id, projectId, remote }: Blueprint, env: Variables) {
  if (!remote || remote.url !== null) return;
  const { name } = remote;
  const project = yield* rule(() => findProject(ports.store.read, projectId ?? ""));
  const { forge, hosting } = yield* rule(() => hostingOf(ports, remote.forge));
  const onForge = <Value>(call: (context: ReturnType<typeof contextFor>) => Promise<Value>) =>
    promised(async (signal) => {
      try {
        return await call(contextFor(ports, forge, env, signal));
      } catch (error) {
        throw refuse("gh_failed", messageOf(error));
      }
    });

  const existing = yield* onForge((context) => hosting.find(name, context));
  if (existing && !(remote.claimed && existing.isPrivate))
    return yield* Effect.fail(
      refuse("name_taken", `${forge.name} already has a repository ${name}. Choose another name.`),
    );
  yield* changing(ports, id, () => ({ remote: { ...remote, claimed: true } }));
  const { url } = existing ?? (yield* onForge((context) => hosting.createPrivate(name, context)));
  const pushing = { ...gitVariables(env), ...pickVariables(env, forgeVariables(ports.forges)) };
  yield* promised((signal) => ports.repositories.publish(primaryOf(project), url, pushing, signal));
  yield* changing(ports, id, () => ({ remote: { ...remote, claimed: true, url } }));
});

const requireSameFolder = ({ repositories }: Ports, { id, folder }: Blueprint, wanted: string, env: Variables) =>
  promised(async () => {
    const named = await repositories.vacancy(wanted, id, gitVariables(env)).catch(() => wanted);
    if (named !== folder)
      throw refuse("blueprint_settled", `The project has been created in ${folder} already. Leave the folder out.`);
  });

/** Does whatever is not done yet, so it is also the retry. A failure on the forge is recorded, and is no refusal. */
export const createProject = Effect.fnUntraced(function* (ports: Ports, request: Request) {
  const { blueprintId: id, remote, env = ports.host.env } = request;
  const load = rule(() => findBlueprint(ports.store.read, id));
  const known = yield* load;
  yield* rule(() => refuseWorking(known) ?? refuseCreation(known));
  if (remote) yield* rule(() => hostingOf(ports, remote.forge));
  if (known.projectId !== null && request.folder !== undefined)
    yield* requireSameFolder(ports, known, request.folder, env);
  if (known.projectId === null) yield* establish(ports, known, request, gitVariables(env));
  else yield* changing(ports, id, (blueprint) => ({ remote: remoteAfter(blueprint, remote), failure: null }));

  yield* publish(ports, yield* load, env).pipe(
    Effect.catch(({ code, message }) =>
      changing(ports, id, () => ({
        failure: { code, message: `The project was created, and is not on the forge yet. ${message}` },
      })),
    ),
  );
  return yield* load;
});
