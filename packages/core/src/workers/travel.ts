import type { Transcripts } from "../runs/transcripts.ts";
import { pickVariables, type Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import type { NewReceipt } from "../verification/receipt.ts";

const GIT_IDENTITY = ["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL", "EMAIL"];

/** Those that the project declares for its checks, and who commits. A worker has its own tools and logins. */
export const travellingVariables = (env: Variables, { variables }: Pick<Settings, "variables">) =>
  pickVariables(env, [...variables, ...GIT_IDENTITY]);

/** Between machines, a receipt names the folders of its output from the folder of all runs. */
export function receiptPaths({ folder }: Pick<Transcripts, "folder">) {
  const root = `${folder(".", ".")}/`;
  const mapped =
    (change: (path: string) => string) =>
    <One extends NewReceipt>(receipt: One): One => ({
      ...receipt,
      checks: receipt.checks.map((check) => ({ ...check, outputFolder: change(check.outputFolder) })),
    });
  return {
    leaving: mapped((path) => (path.startsWith(root) ? path.slice(root.length) : "lost")),
    arriving: mapped((path) => root + path),
  };
}
