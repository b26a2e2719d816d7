import * as Effect from "effect/Effect";
import { errand } from "../errands/errand.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import type { Reader } from "../storage/store.ts";
import { readAgentFile } from "./agent-file.ts";
import type { agentOperations } from "./agent-operations.ts";
import { generatePrompt, proposalIn, refinePrompt, tryPrompt } from "./agent-prompts.ts";
import { findAgent, refuseUnusable, saveVersion, viewAgent } from "./custom-agent.ts";
import { agentTemplates } from "./templates.ts";

const AUTHOR = "agent-author";

/** The text of a new agent, and the name that it suggests. */
function sourceOf(reader: Reader, given: { projectId: string; markdown?: string; template?: string; copyOf?: string }) {
  const { projectId, markdown, template, copyOf } = given;
  if ([markdown, template, copyOf].filter((one) => one !== undefined).length !== 1)
    return refuse("invalid_agent", "Give exactly one of: its Markdown, a template, or an agent to copy.");
  if (markdown !== undefined) return { markdown, name: readAgentFile(markdown).name };
  if (copyOf !== undefined) return findAgent(reader, projectId, copyOf);
  const names = agentTemplates.map(({ name }) => name).join(", ");
  return (
    agentTemplates.find(({ name }) => name === template) ??
    refuse("agent_not_found", `There is no template "${template}". Choose one of: ${names}.`)
  );
}

export const agentUseCases = (ports: Ports): Handlers<typeof agentOperations> => {
  const { store, clock } = ports;
  return {
    listAgentTemplates: () => Effect.succeed({ templates: agentTemplates }),

    listAgents: Effect.fnUntraced(function* ({ projectId }) {
      yield* rule(() => findProject(store.read, projectId));
      const agents = store.read.customAgents.of(projectId).map((agent) => viewAgent(store.read, agent));
      return { agents: agents.map(({ markdown: _markdown, ...summary }) => summary) };
    }),

    getAgent: Effect.fnUntraced(function* ({ projectId, name, version }) {
      const agent = yield* rule(() => findAgent(store.read, projectId, name, version));
      return { ...viewAgent(store.read, agent), versions: store.read.customAgents.versions(projectId, name) };
    }),

    createAgent: (given) =>
      transact(store, (tx) => {
        const { projectId } = given;
        const project = findProject(tx, projectId);
        const source = isRefusal(project) ? project : sourceOf(tx, given);
        if (isRefusal(source)) return source;
        const name = given.name ?? source.name;
        if (name === "")
          return refuse("invalid_agent", "The agent has no name. Give one, or put it in the front matter.");
        return tx.customAgents.get(projectId, name)
          ? refuse(
              "name_taken",
              `There is a custom agent "${name}" already. Save a version of it, or choose another name.`,
            )
          : saveVersion(tx, { projectId, name, markdown: source.markdown, createdAt: clock.now() });
      }),

    saveAgent: ({ expectedVersion, ...agent }) =>
      transact(store, (tx) => {
        const latest = findAgent(tx, agent.projectId, agent.name);
        if (isRefusal(latest)) return latest;
        return (expectedVersion ?? latest.version) === latest.version
          ? saveVersion(tx, { ...agent, createdAt: clock.now() })
          : refuse(
              "stale_version",
              `Version ${latest.version} has been saved meanwhile. Look at it, then save again.`,
              {
                current: latest.version,
              },
            );
      }),

    restoreAgent: ({ projectId, name, version }) =>
      transact(store, (tx) => {
        const old = findAgent(tx, projectId, name, version);
        return isRefusal(old) ? old : saveVersion(tx, { ...old, createdAt: clock.now() });
      }),

    deleteAgent: ({ projectId, name }) =>
      transact(store, (tx) => {
        const agent = findAgent(tx, projectId, name);
        if (isRefusal(agent)) return agent;
        const { usedBy } = viewAgent(tx, agent);
        if (usedBy.length > 0)
          return refuse("agent_in_use", `Take "${name}" out of these profiles first: ${usedBy.join(", ")}.`, {
            usedBy,
          });
        tx.customAgents.remove(projectId, name);
        tx.events.append(event("agent.removed", clock.now(), { projectId }, { name }));
        return { deleted: name };
      }),

    generateAgent: ({ description, ...options }) =>
      errand(ports, options, { role: AUTHOR, prompt: generatePrompt(description), read: proposalIn }),

    refineAgent: ({ markdown, request, ...options }) =>
      Effect.andThen(
        rule(() => refuseUnusable(markdown)),
        errand(ports, options, { role: AUTHOR, prompt: refinePrompt(markdown, request), read: proposalIn }),
      ),

    tryAgent: ({ markdown, task, ...options }) =>
      Effect.andThen(
        rule(() => refuseUnusable(markdown)),
        errand(ports, options, { role: "agent-trial", prompt: tryPrompt(readAgentFile(markdown).instructions, task) }),
      ),
  };
};
