import { membersOf } from "../providers/cast.ts";
import { latestFact } from "../runs/attempt.ts";
import type { Job } from "../runs/job.ts";
import { programVariables } from "../settings/environment.ts";
import type { StepContext } from "../steps/context.ts";
import { tracesSince } from "../verification/bench.ts";
import { placeVariables } from "../workspaces/place.ts";
import { handshake } from "./handshake.ts";

/** Checks the run's MCP servers in its worktree, and warns of each that is degraded. Gives the names of the others. */
export async function admitMcpServers({ job, bench, workspace, report, providers }: StepContext) {
  const { settings, cast } = job.frozen;
  const servers = Object.entries(settings.mcpServers);
  const agents = membersOf(cast);
  const takesThem = providers
    .list()
    .some(({ id, capabilities }) => capabilities.mcp && agents.some(({ provider }) => provider === id));
  if (servers.length === 0 || !takesThem || job.run.purpose === "proof") return [];

  const names = [...settings.variables, ...settings.agentVariables];
  const env = placeVariables(workspace, job.run.slot, programVariables(job.env, names));
  const { tree } = await workspace.inspect();
  await report.progress({ guard: { against: "setup", tree } });
  const active: string[] = [];
  try {
    for (const [name, server] of servers) {
      const limits = { folder: bench.nextFolder("mcp"), seconds: settings.mcpStartSeconds };
      const { problem } = await handshake({ ...bench, env }, server, limits);
      if (problem === null) active.push(name);
      else
        await report.warn({
          code: "mcp_server_degraded",
          message: `The MCP server "${name}" ${problem}, so this run does without it. \`railyard mcp-server check ${name}\` says more.`,
        });
    }
  } finally {
    // What a server writes as it starts is no part of the work.
    const { created, altered } = await tracesSince(workspace, tree);
    if (created.length > 0) await workspace.keepLocal(created);
    if (altered.length > 0) await workspace.restore(tree);
  }
  if (active.length > 0) report.log({ type: "notice", text: `MCP servers: ${active.join(", ")}` });
  return active;
}

export function activeMcpServers({ frozen, history }: Pick<Job, "frozen" | "history">) {
  const active = latestFact(history, "mcpServers");
  return Object.fromEntries(Object.entries(frozen.settings.mcpServers).filter(([name]) => active?.includes(name)));
}
