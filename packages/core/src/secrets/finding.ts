import { z } from "zod";

/** A likely credential that a commit adds. It never holds the value. */
export const secretFindingSchema = z.object({
  commit: z.string(),
  /** Null for the commit's message. */
  path: z.string().nullable(),
  /** Null for a file that counts by its name. */
  line: z.int().nullable(),
  kind: z.string(),
});
export type SecretFinding = z.infer<typeof secretFindingSchema>;

/** Why a push is held. An override names `id`, which no other set of findings has. */
export const heldSecretsSchema = z.object({ id: z.string(), findings: z.array(secretFindingSchema) });

const MOST_LISTED = 20;

function describe({ commit, path, line, kind }: SecretFinding) {
  const place = path === null ? "the message" : `${path}${line === null ? "" : `:${line}`}`;
  return `${kind} at ${place} of ${commit.slice(0, 7)}`;
}

export const describeFindings = (findings: readonly SecretFinding[]) =>
  findings.slice(0, MOST_LISTED).map(describe).join("; ") +
  (findings.length > MOST_LISTED ? `; and ${findings.length - MOST_LISTED} more` : "");
