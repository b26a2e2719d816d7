import type { Client } from "@temporalio/client";
import type { PluginContext } from "railyard/plugin";
import type { Activities } from "./protocol.ts";
import type { Place, Settings } from "./settings.ts";
import type { pendingWakes } from "./wakes.ts";

/** What one host does at Temporal. */
export interface Post {
  settings: Settings;
  place: Place;
  host: string | null;
  logger: PluginContext<unknown>["logger"];
  signal: AbortSignal;
  execute: Activities["execute"];
  /** The coordinator also runs the workflows, and wakes them. */
  coordinating?: {
    bundle: string;
    decide: Activities["decide"];
    wakes: ReturnType<typeof pendingWakes>;
    signalRun(client: Client, runId: string): Promise<unknown>;
    /** An outage is over. */
    onReturn(): void;
  };
}
