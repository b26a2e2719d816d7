import { z } from "zod";
import type { Variables } from "../settings/environment.ts";
import { jsonSchemaSchema } from "../text/json-schema.ts";

export const pluginConfigSchema = z.record(z.string(), z.unknown());
type PluginConfig = z.infer<typeof pluginConfigSchema>;

export const pluginViewSchema = z
  .object({
    id: z.string(),
    /** Where it was installed from. Null for one that is built in, or that a program has passed to the library. */
    source: z.string().nullable(),
    /** Why it is not active, or what it has thrown in the background. */
    problem: z.string().nullable(),
    providers: z.array(z.string()),
    forges: z.array(z.string()),
    importers: z.array(z.string()),
    /** Its kinds of step, as loops name them. */
    steps: z.array(z.string()),
    /** The kinds of connection that it gives. */
    connections: z.array(z.string()),
    /** One that is added or changed takes over at the server's next start. */
    schedulers: z.array(z.string()),
    /** The JSON Schema of its settings, if it has any. */
    configSchema: jsonSchemaSchema.nullable(),
  })
  .meta({ id: "Plugin" });
export type PluginView = z.infer<typeof pluginViewSchema>;

/** The operator's plugins. A change takes effect at once, or rejects with a refusal and changes nothing. */
export interface Plugins {
  list(): PluginView[];
  /** A package that is installed already is replaced, and keeps its settings unless new ones are given. */
  add(request: { source: string; config?: PluginConfig; env: Variables; signal: AbortSignal }): Promise<PluginView>;
  /** Merges these into its settings. Null removes one. */
  configure(id: string, changes: PluginConfig): Promise<PluginConfig>;
  remove(id: string): Promise<void>;
}
