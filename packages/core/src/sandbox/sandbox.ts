import { z } from "zod";
import type { Variables } from "../settings/environment.ts";

export const sandboxModeSchema = z.enum(["auto", "required", "off"]);
export type SandboxMode = z.infer<typeof sandboxModeSchema>;

const toolSchema = z.object({ name: z.enum(["bubblewrap", "Seatbelt"]), path: z.string() });
export type SandboxTool = z.infer<typeof toolSchema>;

/** What a launch asked for, and what it got. */
export const sandboxStateSchema = z.object({
  mode: sandboxModeSchema,
  tool: toolSchema.nullable(),
  /** Without a tool: the cause and the remedy. */
  reason: z.string().nullable(),
});
export type SandboxState = z.infer<typeof sandboxStateSchema>;

export interface Sandbox {
  /** Looks for a tool on the PATH in `env`, and shows that it confines a program. Never rejects. */
  probe(request: { env: Variables; seatbelt: boolean }): Promise<{ tool: SandboxTool } | { reason: string }>;
}

/**
 * What one program may reach. Beside this, it can read the machine but for the data folder and the user's keys, and write
 * to temporary files and package caches. Paths are absolute or begin with `~/`. The longest one that matches decides, and
 * among equals the one that allows most.
 */
export interface Confinement {
  tool: SandboxTool;
  /** Without it, a program has only a loopback of its own. */
  network: boolean;
  hidden: string[];
  readable: string[];
  /** One that is missing is made, as a folder. */
  writable: string[];
  /** Read-only although they lie in something writable. Naming one reveals nothing that is hidden. */
  sealed: string[];
  sockets: string[];
  /** Files that the program sees in place of others, where the tool can do that. */
  standIns: { path: string; by: string }[];
}
