import { fileURLToPath } from "node:url";
import { consoleLogger } from "@railyard/adapters-host";
import { type Api, methodsOver, type OuterPorts, owner, pickVariables } from "@railyard/core";
import { createApp } from "@railyard/http";
import { type PluginEntry, startKernel } from "@railyard/kernel";
import { standardAdapters } from "./adapters.ts";
import { defaultHome, identityOf, version } from "./home.ts";
import { takeHome } from "./ownership.ts";

export interface RailyardOptions {
  /** The data folder. By default `RAILYARD_HOME`, else `~/.railyard`. */
  home?: string;
  plugins?: PluginEntry[];
  /** What runs take their allow-listed variables from. By default the process's own. */
  env?: Record<string, string | undefined>;
  /** Replaces the adapter of any port. */
  adapters?: Partial<OuterPorts>;
  /** The Host headers that `fetch` accepts, given with their port. By default, the loopback names. */
  isOwnHost?: (host: string) => boolean;
  /** The web app's files. By default the folder `ui` beside the bundle. */
  uiFolder?: string;
}

export interface Railyard extends Api {
  home: string;
  /** The owner's bearer token, which has every tier. */
  token: string;
  /** The HTTP API and the web app, for mounting in any server. */
  fetch: (request: Request) => Promise<Response>;
  /** Ends all steps, keeps their work, and lets go of the data folder. Safe to repeat. */
  close: () => Promise<void>;
}

const isLoopback = (host: string) => /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(host);

/** The composition root. It opens no network port. */
export const createRailyard = (options: RailyardOptions = {}) => assemble(options, { onDemand: false });

interface Serving {
  onDemand: boolean;
  doomedRuns?: string[];
  /** Runs once the data folder is owned and before any work is taken up, so that its failure disturbs none. */
  prepare?: () => Promise<void>;
}

export async function assemble(
  options: RailyardOptions,
  { onDemand, doomedRuns, prepare }: Serving,
): Promise<Railyard> {
  const env = pickVariables(options.env ?? process.env, ["*"]);
  const { home, token, release } = takeHome(options.home ?? defaultHome(env));
  try {
    await prepare?.();
    const logger = options.adapters?.logger ?? consoleLogger;
    const adapters = await standardAdapters({
      home,
      env,
      logger,
      plugins: options.plugins ?? [],
      onDemand,
      doomedRuns,
    });
    for (const [name, adapter] of Object.entries(options.adapters ?? {}))
      if (adapter) Object.assign(adapters, { [name]: () => adapter });

    const kernel = await startKernel(adapters);
    let closed: Promise<void> | undefined;
    return {
      ...methodsOver((name, _operation, input, callOptions) => kernel.invoke(name, input, owner, callOptions)),
      ...createApp({
        invoke: kernel.invoke,
        door: kernel.door,
        token,
        // Cookies ignore ports, so each data folder needs its own.
        cookieName: `railyard_${identityOf(home)}`,
        version,
        uiFolder: options.uiFolder ?? fileURLToPath(new URL("./ui", import.meta.url)),
        isOwnHost: options.isOwnHost ?? isLoopback,
      }),
      home,
      token,
      close: () => (closed ??= kernel.close().finally(release)),
    };
  } catch (error) {
    release();
    throw error;
  }
}
