import { serviceUrl } from "railyard/plugin";
import { z } from "zod";

const status = (description: string) => z.string().trim().min(1).max(100).optional().describe(description);

export const configSchema = z.strictObject({
  url: serviceUrl.describe("Jira's address, such as https://acme.atlassian.net."),
  project: z
    .string()
    .trim()
    .regex(/^[A-Za-z]\w{0,49}$/, "must be the project's key, such as SHOP in SHOP-12")
    .toUpperCase()
    .describe("The project's key, such as SHOP."),
  email: z.email().optional().describe("For Jira Cloud, the token's owner. Leave it out for Data Center."),
  token: z.string().trim().min(1).max(2000).describe("An API token, or for Data Center a personal access token."),
  filter: z
    .string()
    .trim()
    .max(2000)
    .refine((jql) => !/\border\s+by\b/i.test(jql), "must have no ORDER BY")
    .optional()
    .describe("JQL for the issues that become specs, such as labels = agent. Otherwise all open ones do."),
  createIssues: z.boolean().default(true).describe("Each spec that is written from now on becomes an issue."),
  issueType: z.string().trim().min(1).max(100).default("Task").describe("The type of those issues."),
  todoStatus: status("The status for a spec that is to do. Each of these five is detected if it is left out."),
  inProgressStatus: status("The status while a run is at work."),
  onReviewStatus: status("The status while work waits for review."),
  doneStatus: status("The status for merged work."),
  cancelledStatus: status("The status for a cancelled spec."),
});
export type Config = z.infer<typeof configSchema>;

/** On Atlassian's own domain the path is that of a page. Elsewhere it may be where Jira is installed. */
export function siteOf({ url }: Config) {
  const { origin, hostname, pathname } = new URL(url);
  return hostname.endsWith(".atlassian.net")
    ? `https://${hostname}`
    : origin + pathname.replace(/\/(?:(?:browse|secure|projects)\/.*)?$/, "");
}

export const isCloud = ({ email }: Config) => email !== undefined;
