import { gitCheckouts, gitFreight, gitRepositories, gitWorkspaces } from "@railyard/adapters-git";
import {
  attachmentFiles,
  fileSafe,
  fileTranscripts,
  hostDisk,
  hostFiles,
  hostPower,
  hostProcesses,
  hostPtys,
  hostSandbox,
  openSpecProgram,
  randomIds,
  systemClock,
} from "@railyard/adapters-host";
import { sqliteStore } from "@railyard/adapters-sqlite";
import {
  embeddedScheduler,
  type Logger,
  makeBackground,
  makeFleet,
  makeTerminals,
  methodsOver,
  type Variables,
} from "@railyard/core";
import { type Adapters, type PluginEntry, pluginHost } from "@railyard/kernel";
import { bundledPlugins } from "./bundled-plugins.ts";
import { filesOf, identityOf, version } from "./home.ts";
import { installedPlugins } from "./installed-plugins.ts";
import { socketToolbox, sweepToolboxes } from "./toolbox.ts";

interface Setting {
  home: string;
  env: Variables;
  logger: Logger;
  plugins: PluginEntry[];
  onDemand: boolean;
  doomedRuns?: string[];
}

/** Which adapter fills which port. Each is made when it is first needed, so a worker opens no database. */
export async function standardAdapters({ home, env, logger, plugins, ...serving }: Setting): Promise<Adapters> {
  const files = filesOf(home);
  const machine = { node: process.version, system: `${process.platform} ${process.arch}` };
  const host = pluginHost(logger);
  for (const entry of [...bundledPlugins, ...plugins])
    await host.activateOrReport(("plugin" in entry ? entry.plugin : entry).id, () => entry);
  const installed = await installedPlugins(files.plugins, host);
  sweepToolboxes(files.toolboxes);
  return {
    host: () => ({ version, pid: process.pid, machine, home, env, ...serving }),
    clock: () => systemClock,
    ids: () => randomIds,
    logger: () => logger,
    providers: () => host.providers,
    forges: () => host.forges,
    connectors: ({ invoke }) => ({
      observers: host.observers,
      trackers: host.trackers,
      railyard: methodsOver((name, _operation, input, options) => invoke(name, input, { tiers: ["read"] }, options)),
    }),
    safe: () => fileSafe(files.secretKey),
    steps: () => host.steps,
    importers: () => host.importers,
    plugins: ({ processes }) => installed(processes),
    background: () => makeBackground(logger),
    disk: ({ processes }) => hostDisk({ processes, home, log: files.serverLog }),
    vault: () => new Map(),
    store: () => sqliteStore(files.database),
    schedulers: () => ({ list: host.schedulers }),
    scheduler: ({ schedulers }) =>
      schedulers
        .list()
        .at(-1)
        ?.open({ cluster: identityOf(home) }) ?? embeddedScheduler({ logger }),
    fleet: makeFleet,
    processes: () => hostProcesses({ helperFolder: files.helpers, dataFolder: home, env }),
    ptys: () => hostPtys({ folder: files.terminals, dataFolder: home, env }),
    terminals: makeTerminals,
    sandbox: ({ processes }) => hostSandbox({ processes, secret: files.token }),
    toolbox: ({ invoke }) => socketToolbox(files.toolboxes, invoke),
    power: () => hostPower({ env }),
    transcripts: () => fileTranscripts({ root: files.runs, logger }),
    attachmentFiles: () => attachmentFiles({ root: files.attachments }),
    files: () => hostFiles,
    repositories: ({ processes }) => gitRepositories({ processes, samples: files.samples }),
    checkouts: ({ processes }) => gitCheckouts({ processes, dataFolder: home }),
    workspaces: ({ processes }) => gitWorkspaces({ processes, folders: files }),
    freight: (ports) => gitFreight({ processes: ports.processes, files: ports.files, folders: files }),
    openSpec: ({ processes }) => openSpecProgram({ processes, home: files.temp }),
  };
}
