import { githubPlugin, gitRepositories, gitWorkspaces } from "@railyard/adapters-git";
import {
  attachmentFiles,
  fileTranscripts,
  hostDisk,
  hostPower,
  hostProcesses,
  hostSandbox,
  openSpecProgram,
  randomIds,
  systemClock,
} from "@railyard/adapters-host";
import { providerPlugins } from "@railyard/adapters-providers";
import { sqliteStore } from "@railyard/adapters-sqlite";
import { embeddedScheduler, type Logger, makeBackground, type Variables } from "@railyard/core";
import { type Adapters, type PluginEntry, pluginHost, scriptedPlugin } from "@railyard/kernel";
import { acpPlugin } from "@railyard/plugin-acp";
import { openAiCompatiblePlugin } from "@railyard/plugin-openai-compatible";
import { filesOf, version } from "./home.ts";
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

/** Which adapter fills which port. */
export async function standardAdapters({ home, env, logger, plugins, ...serving }: Setting): Promise<Adapters> {
  const files = filesOf(home);
  const bundled = [...providerPlugins, acpPlugin, openAiCompatiblePlugin, scriptedPlugin, githubPlugin];
  const host = pluginHost(logger);
  for (const entry of [...bundled, ...plugins])
    await host.activateOrReport(("plugin" in entry ? entry.plugin : entry).id, () => entry);
  const installed = await installedPlugins(files.plugins, host);
  sweepToolboxes(files.toolboxes);
  return {
    host: () => ({ version, pid: process.pid, home, env, ...serving }),
    clock: () => systemClock,
    ids: () => randomIds,
    logger: () => logger,
    providers: () => host.providers,
    forges: () => host.forges,
    steps: () => host.steps,
    plugins: ({ processes }) => installed(processes),
    background: () => makeBackground(logger),
    disk: ({ processes }) => hostDisk({ processes, home }),
    vault: () => new Map(),
    store: () => sqliteStore(files.database),
    scheduler: embeddedScheduler,
    processes: () => hostProcesses({ helperFolder: files.helpers, dataFolder: home, env }),
    sandbox: ({ processes }) => hostSandbox({ processes, secret: files.token }),
    toolbox: ({ invoke }) => socketToolbox(files.toolboxes, invoke),
    power: () => hostPower({ env }),
    transcripts: () => fileTranscripts({ root: files.runs, logger }),
    attachmentFiles: () => attachmentFiles({ root: files.attachments }),
    repositories: ({ processes }) => gitRepositories({ processes, samples: files.samples }),
    workspaces: ({ processes }) => gitWorkspaces({ processes, folders: files }),
    openSpec: ({ processes }) => openSpecProgram({ processes, home: files.temp }),
  };
}
