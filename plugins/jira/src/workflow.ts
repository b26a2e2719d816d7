import type { Issue, Transition } from "railyard/plugin";
import { z } from "zod";
import { call, type Context, read } from "./client.ts";
import { ABANDONED, namesAmong, statusOf, statusSchema } from "./statuses.ts";

const named = z.object({ id: z.string(), name: z.string() });

export const issueTypesOf = (project: string, context: Context) =>
  read(z.array(named.extend({ statuses: z.array(statusSchema) })), context, `project/${project}/statuses`);

/** Each type of issue may have a workflow of its own, and an issue may have moved to another project. */
export async function statusNames({ id }: Issue, context: Context) {
  const shape = z.object({ fields: z.object({ issuetype: named, project: z.object({ key: z.string() }) }) });
  const { fields } = await read(shape, context, `issue/${id}?fields=issuetype,project`);
  const types = await issueTypesOf(encodeURIComponent(fields.project.key), context);
  return namesAmong(context.config, types.find((type) => type.id === fields.issuetype.id)?.statuses ?? []);
}

const transitionsSchema = z.object({
  transitions: z.array(
    z.object({
      id: z.string(),
      to: statusSchema,
      fields: z.object({ resolution: z.object({ allowedValues: z.array(named).default([]) }).optional() }).optional(),
    }),
  ),
});

const offered = async ({ id }: Issue, context: Context) =>
  (await read(transitionsSchema, context, `issue/${id}/transitions?expand=transitions.fields`)).transitions;

export const transitions = async (issue: Issue, context: Context): Promise<Transition[]> =>
  (await offered(issue, context)).map(({ id, to }) => ({
    id,
    statusName: to.name,
    status: statusOf(context.config, to),
  }));

/** A transition that closes an issue may ask how it was resolved. */
async function resolutionFor(issue: Issue, { id, status }: Transition, context: Context) {
  if (status !== "done" && status !== "cancelled") return undefined;
  const all = (await offered(issue, context)).find((one) => one.id === id)?.fields?.resolution?.allowedValues ?? [];
  const fitting = all.filter(({ name }) => ABANDONED.test(name) === (status === "cancelled"));
  return fitting.find(({ name }) => /^(done|fixed|won.?t do)$/i.test(name)) ?? fitting[0];
}

export async function move(issue: Issue, step: Transition, context: Context) {
  const resolution = await resolutionFor(issue, step, context);
  const fields = resolution && { resolution: { id: resolution.id } };
  await call(context, `issue/${issue.id}/transitions`, "POST", { transition: { id: step.id }, fields });
}
