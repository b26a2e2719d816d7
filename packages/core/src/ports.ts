import type { AttachmentFiles } from "./attachments/attachment.ts";
import type { Toolbox } from "./access/toolbox.ts";
import type { Checkouts } from "./code/checkout.ts";
import type { Connectors, Safe } from "./connections/connector.ts";
import type { Forges } from "./forges/forge.ts";
import type { Importers } from "./imports/importer.ts";
import type { OpenSpec } from "./plans/openspec.ts";
import type { Plugins } from "./plugins/plugins.ts";
import type { Repositories } from "./projects/repositories.ts";
import type { Providers } from "./providers/provider.ts";
import type { Scheduler, SchedulerKind } from "./runs/scheduler.ts";
import type { Transcripts } from "./runs/transcripts.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";
import type { Vault } from "./settings/environment.ts";
import type { PluginStep } from "./steps/plugin-step.ts";
import type { Store } from "./storage/store.ts";
import type { Background } from "./system/background.ts";
import type { Clock, Disk, Host, Ids, Logger, Power } from "./system/host.ts";
import type { Processes } from "./system/processes.ts";
import type { Ptys } from "./terminals/pty.ts";
import type { Terminals } from "./terminals/terminals.ts";
import type { Tracker } from "./trackers/tracker.ts";
import type { Fleet } from "./workers/fleet.ts";
import type { Files, Freight } from "./workers/freight.ts";
import type { Workspaces } from "./workspaces/workspace.ts";

/** Everything that the core needs from outside, and that a library user may replace. No type in it comes from Effect. */
export interface OuterPorts {
  host: Host;
  clock: Clock;
  ids: Ids;
  logger: Logger;
  store: Store;
  transcripts: Transcripts;
  attachmentFiles: AttachmentFiles;
  vault: Vault;
  scheduler: Scheduler;
  /** Those that plugins offer. */
  schedulers: { list(): SchedulerKind[] };
  processes: Processes;
  ptys: Ptys;
  sandbox: Sandbox;
  repositories: Repositories;
  checkouts: Checkouts;
  workspaces: Workspaces;
  freight: Freight;
  files: Files;
  openSpec: OpenSpec;
  providers: Providers;
  forges: Forges;
  connectors: Connectors & { trackers(): Tracker[] };
  safe: Safe;
  /** Each with its plugin's id before its own. */
  steps: { list(): PluginStep[] };
  importers: Importers;
  plugins: Plugins;
  disk: Disk;
  power: Power;
  toolbox: Toolbox;
}

/** Each factory picks the ones that it uses. */
export interface Ports extends OuterPorts {
  background: Background;
  terminals: Terminals;
  fleet: Fleet;
}
