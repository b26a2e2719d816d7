import { z } from "zod";

export const healthSchema = z.object({
  status: z.enum(["healthy", "degraded"]),
  /** Why it is degraded: a clause that follows its name. It never holds the command line. */
  problem: z.string().nullable(),
  /** The end of its standard error, if it is degraded. */
  output: z.string(),
  /** What it calls itself, with its version. */
  identity: z.string().nullable(),
  tools: z.array(z.string()),
  durationMs: z.int(),
});
export type Health = z.infer<typeof healthSchema>;

/** A server's last check in a project. `definition` is a digest: a check says nothing about another command. */
export interface McpCheck {
  projectId: string;
  name: string;
  definition: string;
  health: Health;
  checkedAt: string;
}
