import { refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { isHalt } from "../runs/problem.ts";
import { chooseSandbox } from "../sandbox/choice.ts";
import { checkoutRules, type Enclosure, enclosureFor } from "../sandbox/enclosure.ts";
import type { SandboxMode } from "../sandbox/sandbox.ts";
import { knownSecrets, type Secrets } from "../secrets/mask.ts";
import type { Configured } from "../settings/configure.ts";
import { gitVariables, type Variables } from "../settings/environment.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import type { OpenSite } from "./open-site.ts";

/** A scratch worktree that lasts as long as one request. Its id begins the marker of every process that is started there. */
export interface Site {
  id: string;
  projectId: string;
  workspace: Workspace;
  enclosure: Enclosure | null;
  env: Variables;
  secrets: Secrets;
  signal: AbortSignal;
}

export async function siteFor(
  ports: Ports,
  projectId: string,
  { repository, base, settings }: Pick<Configured, "repository" | "base" | "settings">,
  env: Variables,
  mode: SandboxMode | undefined,
) {
  const { tool } = await chooseSandbox(ports, { mode, env, settings });
  const enclosure = enclosureFor(ports.store.read, ports.providers, { projectId, tool, settings, env });
  return { projectId, repository, baseCommit: base.commit, env, enclosure };
}

type SiteRequest = Awaited<ReturnType<typeof siteFor>> & {
  id?: string;
  localFiles: readonly string[];
  signal: AbortSignal;
};

const workspaceAt = ({ workspaces }: Ports, { id, repository, baseCommit }: OpenSite, env: Variables) =>
  workspaces.open({ id, repository, baseCommit, branch: null }, gitVariables(env));

/** A site that cannot be cleared stays on record for the next start. That must not cost its caller a paid answer. */
async function clear(ports: Ports, site: OpenSite, env: Variables, secrets: Secrets) {
  const { store, processes, transcripts, logger } = ports;
  try {
    await processes.endStrays(site.id, site.createdAt);
    await transcripts.scrub(transcripts.folder(site.id, ""), secrets.forms());
    await workspaceAt(ports, site, env).remove();
    store.write((tx) => tx.sites.remove(site.id));
  } catch (error) {
    logger.error(`${site.id} could not be cleared away`, error);
  }
}

export async function atSite<Value>(ports: Ports, request: SiteRequest, work: (site: Site) => Promise<Value>) {
  const { projectId, repository, baseCommit, env, enclosure, localFiles, signal } = request;
  const open = { id: request.id ?? ports.ids.next("errand"), repository, baseCommit, createdAt: ports.clock.now() };
  ports.store.write((tx) => tx.sites.put(open));
  const workspace = workspaceAt(ports, open, env);
  const site = { id: open.id, projectId, workspace, enclosure, env, secrets: knownSecrets(env), signal };
  try {
    await workspace.create({ lfs: "skip", localFiles, confinement: checkoutRules(site), signal });
    await site.secrets.learnFrom(workspace);
    return await work(site);
  } catch (error) {
    throw isHalt(error) ? refuse("isolation_failed", `${error.problem.message} ${error.problem.remedy}.`) : error;
  } finally {
    await clear(ports, open, env, site.secrets);
  }
}

/** Ends and removes what an earlier process left. Nobody is waiting for those answers any more. */
export async function clearSites(ports: Ports) {
  const { env } = ports.host;
  for (const site of ports.store.read.sites.all()) {
    const secrets = knownSecrets(env);
    await secrets.learnFrom(workspaceAt(ports, site, env)).catch(() => {});
    await clear(ports, site, env, secrets);
  }
}
