import type { ServiceFailure } from "railyard/plugin";
import { z } from "zod";
import { type Context, read } from "./client.ts";
import { siteOf } from "./config.ts";
import { list } from "./issues.ts";
import { chosenIn, namesAmong, same } from "./statuses.ts";
import { issueTypesOf } from "./workflow.ts";

const ifMissing = (message: string) => (failure: ServiceFailure) => {
  throw failure.status === 404 ? new Error(message) : failure;
};

const listed = (all: readonly { name: string }[]) => [...new Set(all.map(({ name }) => name))].join(", ");

/** Rejects settings that cannot work, and otherwise says how statuses are mapped. */
export async function examine(context: Context) {
  const { config } = context;
  const { project, issueType } = config;
  const { displayName } = await read(z.object({ displayName: z.string() }), context, "myself").catch(
    ifMissing(
      `There is no such API at ${siteOf(config)}. Check the address. Give an email for Jira Cloud, and none for Data Center.`,
    ),
  );
  const types = await issueTypesOf(project, context).catch(
    ifMissing(`Jira has no project ${project} that ${displayName} may see. Check its key.`),
  );
  const type = types.find(({ name }) => same(name, issueType));
  if (!type && config.createIssues)
    throw new Error(`${project} has no issue type "${issueType}". Set issueType to one of ${listed(types)}.`);
  const statuses = types.flatMap((one) => one.statuses);
  const [, unknown] = chosenIn(config).find(([, name]) => name && !statuses.some((one) => same(one.name, name))) ?? [];
  if (unknown) throw new Error(`${project} has no status "${unknown}". It has ${listed(statuses)}.`);
  if (config.filter) await list({ since: null, page: null }, context);
  const mapping = Object.entries(namesAmong(config, type?.statuses ?? statuses)).map(
    ([status, name]) => `${status.replace("_", " ")}: ${name ?? "none"}`,
  );
  return `Logged in as ${displayName}. The statuses in ${project} are ${mapping.join("; ")}.`;
}
