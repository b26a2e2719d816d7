import { serviceUrl } from "railyard/plugin";
import { z } from "zod";

const label = z.string().trim().min(1).max(50);

export const configSchema = z.strictObject({
  repository: z
    .string()
    .trim()
    .regex(/^[\w-]+\/(?!\.+$)[\w.-]+$/, "must be OWNER/NAME, such as acme/shop")
    .describe("As OWNER/NAME."),
  token: z.string().trim().min(1).max(2000).describe("A token that may read and write the repository's issues."),
  url: serviceUrl.default("https://github.com").describe("For GitHub Enterprise, its address."),
  label: label.optional().describe("Only issues with this label become specs. Otherwise all open ones do."),
  createIssues: z.boolean().default(true).describe("Each spec that is written from now on becomes an issue."),
  inProgressLabel: label.default("in progress").describe("An issue has this label while a run is at work."),
  onReviewLabel: label.default("in review").describe("An issue has this label while work waits for review."),
});
export type Config = z.infer<typeof configSchema>;

/** A server of one's own has the API under a path, and GitHub's own have a host for it. */
export function apiOf({ url }: Config) {
  const { origin, hostname } = new URL(url);
  const host = hostname.replace(/^(www|api)\./, "");
  return host === "github.com" || host.endsWith(".ghe.com") ? `https://api.${host}` : `${origin}/api/v3`;
}
