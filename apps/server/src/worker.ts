import { consoleLogger } from "@railyard/adapters-host";
import { pickVariables, runWorker } from "@railyard/core";
import { overHttp } from "@railyard/http/client";
import { fillPorts, type PluginEntry } from "@railyard/kernel";
import { standardAdapters } from "./adapters.ts";
import { defaultHome, identityOf } from "./home.ts";
import { takeHome } from "./ownership.ts";

export interface WorkOptions {
  /** The coordinator's. */
  url: string;
  /** From `addWorker`. */
  token: string;
  /** The worker's own data folder. By default `RAILYARD_HOME`, else `~/.railyard`. */
  home?: string;
  /** How many runs it takes at once. By default 4. */
  slots?: number;
  labels?: string[];
  /** Offers just these. By default, those that are ready on this machine. */
  providers?: string[];
  plugins?: PluginEntry[];
  /** What runs take their tools and logins from. By default the process's own. */
  env?: Record<string, string | undefined>;
  fetch?: (request: Request) => Promise<Response>;
  /** Is told what the worker does, a line at a time. */
  say?: (message: string) => void;
  /** Ends the worker. Its steps are cut short, and their work is kept. */
  signal: AbortSignal;
}

/** Works for a coordinator until the signal aborts. Rejects with a refusal if the coordinator will not have it. */
export async function work({
  url,
  token,
  fetch,
  slots = 4,
  labels = [],
  providers,
  signal,
  say = () => {},
  ...options
}: WorkOptions) {
  const env = pickVariables(options.env ?? process.env, ["*"]);
  const { home, release } = takeHome(options.home ?? defaultHome(env));
  // While its coordinator is away, a worker has nothing open but timers that hold no process.
  const alive = setInterval(() => {}, 2 ** 30);
  try {
    const setting = { home, env, logger: consoleLogger, plugins: options.plugins ?? [], onDemand: false };
    const container = fillPorts(await standardAdapters(setting));
    const terms = { folder: identityOf(home), slots, labels, providers };
    const { host, clock, ids, logger, disk, power, processes, sandbox, transcripts, attachmentFiles } =
      container.cradle;
    const { files, freight, workspaces, openSpec, providers: all, steps, schedulers } = container.cradle;
    const machine = { host, clock, ids, logger, disk, power, processes, sandbox, transcripts, attachmentFiles, files };
    const ports = { ...machine, freight, workspaces, openSpec, providers: all, steps, schedulers };
    await runWorker({ ...ports, send: overHttp({ url, token, fetch }), say }, terms, signal).finally(() =>
      container.dispose(),
    );
  } finally {
    clearInterval(alive);
    release();
  }
}
