import * as Effect from "effect/Effect";
import { isRefusal, messageOf, refuse } from "../errors.ts";
import { promised, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { History, Remote } from "../projects/history.ts";
import { programVariables, type Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { parseForgeHost, parseRemote, placeOn } from "./address.ts";
import type { Forge, ForgeAddress, ForgeContext, ForgeError, ForgeRepository, Forges, PullRequests } from "./forge.ts";

const CALL_TIMEOUT_MS = 120_000;

export type ForgePorts = Pick<Ports, "forges" | "processes" | "host">;

export const forgeVariables = (forges: Forges) => forges.list().flatMap(({ variables }) => variables);

export const contextFor = (
  { processes, host }: ForgePorts,
  forge: Forge,
  env: Variables,
  signal: AbortSignal,
): ForgeContext => ({
  // A forge's program may keep its login in the desktop's keyring.
  env: programVariables(env, [...forge.variables, "DBUS_SESSION_BUS_ADDRESS"]),
  signal,
  run: (program) => processes.capture({ ...program, cwd: host.home, timeoutMs: CALL_TIMEOUT_MS, signal }),
});

/** Calls one repository's forge, and turns whatever goes wrong into `gh_failed`. */
export const forgeClient =
  (ports: ForgePorts, place: { forge: string; repository: ForgeRepository }, env: Variables) =>
  <Value>(call: (pulls: PullRequests) => Promise<Value>): UseCase<Value> =>
    promised(async (signal) => {
      const forge = ports.forges.list().find(({ id }) => id === place.forge);
      if (!forge) throw refuse("gh_failed", `The plugin for the forge "${place.forge}" is not loaded. Add it again.`);
      try {
        return await call(await forge.open(place.repository, contextFor(ports, forge, env, signal)));
      } catch (error) {
        if (isRefusal(error)) throw error;
        const { rateLimited, notFound, retryAfterSeconds } = error as ForgeError;
        throw refuse("gh_failed", messageOf(error), { rateLimited, notFound, retryAfterSeconds });
      }
    });

const addressesOf = (remote?: Remote) => remote?.urls.flatMap((url) => parseRemote(url) ?? []) ?? [];

const howToName = ({ host, web }: ForgeAddress, forges: Forge[]) =>
  `Name it with \`railyard config set forgeHosts FORGE:${web === "http" ? "http://" : ""}${host}\`, where FORGE is one of ` +
  `${forges.map(({ id }) => id).join(", ")}. If its pages are below a folder, add that.`;

/** Where work is pushed, and where its pull request goes. They differ for a fork. Null without a remote. */
export const locateForge = Effect.fnUntraced(function* (
  ports: ForgePorts,
  history: History,
  settings: Pick<Settings, "baseRemote" | "forgeHosts">,
  env: Variables,
) {
  const remotes = yield* promised(() => history.remotes(settings.baseRemote));
  if (!remotes) return null;
  const names = { baseRemote: remotes.base.name, pushRemote: remotes.push.name };
  const addresses = addressesOf(remotes.base);
  const entries = settings.forgeHosts.flatMap((entry) => parseForgeHost(entry) ?? []);
  const forges = ports.forges.list();

  function found(forge: string, repository: ForgeRepository) {
    const [head] = addressesOf(remotes?.push);
    const headPath = (head && (placeOn(repository.server ?? "", head) ?? head).path) ?? repository.path;
    return { ...names, host: repository.host, place: { forge, repository, headPath }, remedy: "" };
  }

  for (const address of addresses) {
    for (const { forge, place } of entries) {
      const repository = forges.some(({ id }) => id === forge) && place(address);
      if (repository) return found(forge, repository);
    }
    for (const forge of forges) {
      const repository = yield* promised((signal) => forge.recognise(address, contextFor(ports, forge, env, signal)));
      if (repository) return found(forge.id, repository);
    }
  }
  const [first] = addresses;
  return { ...names, host: first?.host ?? null, place: null, remedy: first ? howToName(first, forges) : "" };
});
