import { z } from "zod";
import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { readAgentFile } from "./agent-file.ts";
import { agentNamesIn, type AgentVersion, agentVersionSchema } from "./profile.ts";

export const customAgentSchema = agentVersionSchema
  .extend({
    description: z.string(),
    /** Fields of its front matter that have no effect here. */
    ignored: z.array(z.string()),
    /** The profiles that name it. */
    usedBy: z.array(z.string()),
  })
  .meta({ id: "CustomAgent" });
export type CustomAgent = z.infer<typeof customAgentSchema>;

export function viewAgent(reader: Reader, agent: AgentVersion): CustomAgent {
  const { description, ignored } = readAgentFile(agent.markdown);
  const usedBy = reader.profiles
    .of(agent.projectId)
    .flatMap(({ name, definition }) => (agentNamesIn(definition).includes(agent.name) ? name : []));
  return { ...agent, description, ignored, usedBy };
}

export function findAgent(reader: Reader, projectId: string, name: string, version?: number) {
  const latest = reader.customAgents.get(projectId, name);
  if (!latest) return refuse("agent_not_found", `There is no custom agent "${name}". \`railyard agent\` lists them.`);
  return (
    reader.customAgents.get(projectId, name, version) ??
    refuse("agent_not_found", `"${name}" has no version ${version}. Choose one from 1 to ${latest.version}.`)
  );
}

export function refuseUnusable(markdown: string) {
  if (markdown.includes("\0")) return refuse("invalid_agent", "The agent is not text. Save it as Markdown, in UTF-8.");
  return readAgentFile(markdown).instructions === ""
    ? refuse("invalid_agent", "The agent has no instructions. Write them below the front matter, if it has any.")
    : undefined;
}

export function saveVersion(tx: Transaction, agent: Omit<AgentVersion, "version">) {
  const { projectId, name, markdown, createdAt } = agent;
  const refusal = refuseUnusable(markdown);
  if (refusal) return refusal;
  const version = (tx.customAgents.get(projectId, name)?.version ?? 0) + 1;
  tx.customAgents.add({ ...agent, version });
  tx.events.append(event("agent.updated", createdAt, { projectId }, { name, version }));
  return viewAgent(tx, { ...agent, version });
}
