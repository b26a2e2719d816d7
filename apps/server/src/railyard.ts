import { githubPlugin, gitRepositories, gitWorkspaces } from "@railyard/adapters-git";
import {
  consoleLogger,
  fileTranscripts,
  hostDisk,
  hostProcesses,
  openSpecProgram,
  randomIds,
  systemClock,
} from "@railyard/adapters-host";
import { providerPlugins } from "@railyard/adapters-providers";
import { sqliteStore } from "@railyard/adapters-sqlite";
import {
  type Api,
  embeddedScheduler,
  makeBackground,
  methodsOver,
  owner,
  pickVariables,
  type Ports,
} from "@railyard/core";
import { createApp } from "@railyard/http";
import { activatePlugins, type Adapters, type PluginEntry, scriptedPlugin, startKernel } from "@railyard/kernel";
import { defaultHome, version } from "./home.ts";
import { takeHome } from "./ownership.ts";

export interface RailyardOptions {
  /** The data folder. By default `RAILYARD_HOME`, else `~/.railyard`. */
  home?: string;
  plugins?: PluginEntry[];
  /** What runs take their allow-listed variables from. By default the process's own. */
  env?: Record<string, string | undefined>;
  /** Replaces the adapter of any port. */
  adapters?: Partial<Ports>;
  /** The Host headers that `fetch` accepts, given with their port. By default, the loopback names. */
  isOwnHost?: (host: string) => boolean;
}

export interface Railyard extends Api {
  home: string;
  /** The owner's bearer token, which `fetch` asks for. */
  token: string;
  /** The HTTP API, for mounting in any server. */
  fetch: (request: Request) => Promise<Response>;
  /** Ends all steps, keeps their work, and lets go of the data folder. Safe to repeat. */
  close: () => Promise<void>;
}

const isLoopback = (host: string) => /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(host);

/** The composition root: it decides which adapter fills which port. It opens no network port. */
export async function createRailyard(options: RailyardOptions = {}): Promise<Railyard> {
  const env = pickVariables(options.env ?? process.env, ["*"]);
  const { home, files, token, release } = takeHome(options.home ?? defaultHome(env));
  try {
    const logger = options.adapters?.logger ?? consoleLogger;
    const { providers, forges } = await activatePlugins(
      [...providerPlugins, scriptedPlugin, githubPlugin, ...(options.plugins ?? [])],
      logger,
    );
    const adapters: Adapters = {
      host: () => ({ version, pid: process.pid, home, env }),
      clock: () => systemClock,
      ids: () => randomIds,
      logger: () => logger,
      providers: () => providers,
      forges: () => forges,
      background: () => makeBackground(logger),
      disk: ({ processes }) => hostDisk({ processes, home }),
      vault: () => new Map(),
      store: () => sqliteStore(files.database),
      scheduler: embeddedScheduler,
      processes: hostProcesses,
      transcripts: () => fileTranscripts({ root: files.runs, logger }),
      repositories: ({ processes }) => gitRepositories({ processes, samples: files.samples }),
      workspaces: ({ processes }) => gitWorkspaces({ processes, folders: files }),
      openSpec: ({ processes }) => openSpecProgram({ processes, home: files.temp }),
    };
    for (const [name, adapter] of Object.entries(options.adapters ?? {}))
      if (adapter) Object.assign(adapters, { [name]: () => adapter });

    const kernel = await startKernel(adapters);
    let closed: Promise<void> | undefined;
    return {
      ...methodsOver((name, _operation, input, callOptions) => kernel.invoke(name, input, owner, callOptions)),
      ...createApp({ invoke: kernel.invoke, token, version, isOwnHost: options.isOwnHost ?? isLoopback }),
      home,
      token,
      close: () => (closed ??= kernel.close().finally(release)),
    };
  } catch (error) {
    release();
    throw error;
  }
}
