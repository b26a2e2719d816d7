import * as Effect from "effect/Effect";
import { atSite, siteFor } from "../errands/site.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { primaryOf } from "../projects/project.ts";
import type { McpServers } from "../providers/mcp.ts";
import type { SandboxMode } from "../sandbox/sandbox.ts";
import { settingsFor } from "../settings/conceal.ts";
import { configure } from "../settings/configure.ts";
import { commonVariables, pickVariables, programVariables, type Variables } from "../settings/environment.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { digest } from "../text/digest.ts";
import { paragraphs } from "../text/markdown.ts";
import { placeVariables, TRIAL_SLOT } from "../workspaces/place.ts";
import { handshake } from "./handshake.ts";
import type { Health } from "./health.ts";
import type { mcpServerOperations, McpServerView } from "./operations.ts";
import { mcpPresets } from "./presets.ts";

/** A first start may download the server, as `uvx` and `npx` do. */
const COLD_STARTS = 8;

type Server = McpServers[string];

const definitionOf = ({ command, args }: Server) => digest([command, args]);

function serversOf(reader: Reader, projectId: string) {
  const within = (scope: string | null) =>
    Object.entries(reader.settings.get(scope).mcpServers ?? {}).map(
      ([name, server]) => [name, { name, server, scope }] as const,
    );
  return [...new Map([...within(null), ...within(projectId)]).values()];
}

function findServer(reader: Reader, projectId: string, name: string) {
  const project = findProject(reader, projectId);
  if (isRefusal(project)) return project;
  return (
    serversOf(reader, projectId).find((one) => one.name === name) ??
    refuse("mcp_server_not_found", `There is no MCP server "${name}". \`railyard mcp-server\` lists them.`)
  );
}

export const mcpServerUseCases = (ports: Ports): Handlers<typeof mcpServerOperations> => {
  const { store, clock, processes, transcripts } = ports;

  function view(caller: Caller, projectId: string, found: ReturnType<typeof serversOf>[number]): McpServerView {
    const { name, server, scope } = found;
    const definition = definitionOf(server);
    const last = store.read.mcpChecks.of(projectId).find((one) => one.name === name && one.definition === definition);
    // What it prints may quote its command line.
    const output = caller.tiers.includes("admin") ? (last?.health.output ?? "") : "";
    return {
      name,
      ...settingsFor(caller, { mcpServers: { server } }).mcpServers.server,
      preset: [...mcpPresets].find(([, preset]) => definitionOf(preset.server) === definition)?.[0] ?? null,
      everywhere: scope === null,
      health: last ? { ...last.health, output, checkedAt: last.checkedAt } : null,
    };
  }

  const check = Effect.fnUntraced(function* (
    given: { projectId: string; env?: Variables; sandbox?: SandboxMode },
    server: Server,
  ) {
    const project = yield* rule(() => findProject(store.read, given.projectId));
    const offered = given.env ?? ports.host.env;
    const configured = yield* configure(ports, project, primaryOf(project), { env: offered, reuseFetch: true });
    const { variables, agentVariables, mcpStartSeconds } = configured.settings;
    const names = [...variables, ...agentVariables];
    const env = pickVariables(offered, [...commonVariables, ...names]);
    const request = yield* promised(() => siteFor(ports, project.id, configured, env, given.sandbox));
    return yield* promised((signal) =>
      atSite(ports, { ...request, localFiles: [], signal }, async (site) => {
        const own = placeVariables(site.workspace, TRIAL_SLOT, programVariables(env, names));
        const stand = { ...site, processes, env: own, marker: `${site.id}:` };
        const greet = (name: string, seconds: number) =>
          handshake(stand, server, { folder: transcripts.folder(site.id, name), seconds });
        const first = await greet("first", Math.min(COLD_STARTS * mcpStartSeconds, 150));
        // A slow start has filled the caches. The next shows what a run will meet.
        const wasSlow = first.problem === null && first.durationMs > mcpStartSeconds * 1000;
        return wasSlow ? greet("second", mcpStartSeconds) : first;
      }),
    );
  });

  function record(tx: Transaction, projectId: string, name: string, server: Server, health: Health) {
    tx.mcpChecks.put({ projectId, name, definition: definitionOf(server), health, checkedAt: clock.now() });
    tx.events.append(event("mcp_server.checked", clock.now(), { projectId }, { name, status: health.status }));
  }

  function change(tx: Transaction, scope: string | null, name: string, server: Server | null) {
    const { mcpServers = {}, ...layer } = tx.settings.get(scope);
    const servers = Object.entries(mcpServers).filter(([other]) => other !== name);
    if (server) servers.push([name, server]);
    tx.settings.put(scope, servers.length > 0 ? { ...layer, mcpServers: Object.fromEntries(servers) } : layer);
    tx.events.append(event("settings.updated", clock.now(), { projectId: scope }, { names: ["mcpServers"] }));
  }

  return {
    listMcpServers: Effect.fnUntraced(function* ({ projectId }, caller) {
      yield* rule(() => findProject(store.read, projectId));
      return {
        servers: serversOf(store.read, projectId).map((found) => view(caller, projectId, found)),
        presets: [...mcpPresets].map(([name, { description }]) => ({ name, description })),
      };
    }),

    addMcpServer: Effect.fnUntraced(function* (request, caller) {
      const { projectId, name, everywhere, force } = request;
      const refuseTaken = (reader: Reader) =>
        serversOf(reader, projectId).some((one) => one.name === name)
          ? refuse("name_taken", `There is an MCP server "${name}" already. Remove it first, or choose another name.`)
          : undefined;
      const presets = [...mcpPresets.keys()].join(", ");
      const server = yield* rule(
        () =>
          refuseTaken(store.read) ??
          request.server ??
          mcpPresets.get(name)?.server ??
          refuse("mcp_server_not_found", `There is no preset "${name}". Give its command, or choose from: ${presets}.`),
      );
      const health = yield* check(request, server);
      const scope = everywhere ? null : projectId;
      yield* transact(store, (tx) => {
        const cause = `The MCP server "${name}" ${health.problem}, so it was not added. Correct that, or add it by force.`;
        if (health.problem !== null && !force)
          return refuse("mcp_server_degraded", paragraphs(cause, health.output), { health });
        const taken = refuseTaken(tx);
        if (taken) return taken;
        change(tx, scope, name, server);
        return record(tx, projectId, name, server, health);
      });
      return view(caller, projectId, { name, server, scope });
    }),

    checkMcpServer: Effect.fnUntraced(function* (request, caller) {
      const { projectId, name } = request;
      const found = yield* rule(() => findServer(store.read, projectId, name));
      const health = yield* check(request, found.server);
      yield* transact(store, (tx) => record(tx, projectId, name, found.server, health));
      return view(caller, projectId, found);
    }),

    removeMcpServer: ({ projectId, name }) =>
      transact(store, (tx) => {
        const found = findServer(tx, projectId, name);
        if (isRefusal(found)) return found;
        change(tx, found.scope, name, null);
        return { removed: name, everywhere: found.scope === null };
      }),
  };
};
