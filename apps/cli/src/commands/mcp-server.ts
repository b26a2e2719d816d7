import { type Api, count, type McpServerView, NO_PROFILE, oneLine, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { sandboxMode } from "../agent-options.ts";
import { EXIT } from "../exit.ts";
import { colours, duration, indent, note, print, printJson, table } from "../output.ts";
import { callerVariables, inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { projectSubcommandsOf } from "../subcommands.ts";

const standing = ({ health }: McpServerView) =>
  !health
    ? "not checked"
    : health.problem
      ? `degraded: it ${oneLine(health.problem)}`
      : `healthy: ${count(health.tools.length, "tool")} in ${duration(health.durationMs)}`;

const report = (server: McpServerView) =>
  plainText([`${server.name}  ${standing(server)}`, indent(server.health?.output ?? "", 4)].filter(Boolean).join("\n"));

/** A server is checked with the variables that it would have in a run. */
async function checking(api: Api, projectId: string) {
  const { settings } = await api.planLaunch({ projectId, profile: NO_PROFILE, env: callerVariables() });
  const env = callerVariables([...settings.variables, ...settings.agentVariables]);
  return { projectId, env, sandbox: sandboxMode() } as const;
}

export function addMcpServerCommands(program: Command, installation: Installation) {
  const servers = program.command("mcp-server").description("give MCP servers to the project's agents, and check them");
  const command = projectSubcommandsOf(servers);

  command("list", "the servers, each with its last check").action(async (options: ProjectOptions) => {
    const { api, projectId } = await inProject(installation, options);
    const found = await api.listMcpServers({ projectId });
    if (options.json) return printJson(found);
    if (found.servers.length === 0) {
      const presets = found.presets.map(({ name }) => name).join(", ");
      return print(`There are no MCP servers. Add one with \`railyard mcp-server add\`. Presets: ${presets}.`);
    }
    const rows = found.servers.map((one) => [
      one.name,
      one.everywhere ? "all projects" : "this project",
      standing(one),
      one.preset ? "(preset)" : oneLine([one.command, ...one.args].join(" ")),
    ]);
    print(plainText(table([["SERVER", "FOR", "HEALTH", "COMMAND"], ...rows])));
  });

  command("add", "check a server, and add it if it is healthy")
    .argument("<name>", "lower-case letters and digits; without a command, a preset such as serena")
    .argument("[command...]", "after --, the program and its arguments")
    .option("--global", "for all projects")
    .option("--force", "add it even if it is degraded")
    .action(
      async (
        name: string,
        [first, ...args]: string[],
        options: ProjectOptions & { global?: boolean; force?: boolean },
      ) => {
        const { api, projectId } = await inProject(installation, options);
        note(colours.dim("Starting it. A first start may take a while."));
        const added = await api.addMcpServer({
          ...(await checking(api, projectId)),
          name,
          server: first === undefined ? undefined : { command: first, args },
          everywhere: options.global,
          force: options.force,
        });
        return options.json ? printJson(added) : print(report(added));
      },
    );

  command("check", "start a server, or each, and greet it")
    .argument("[name]")
    .action(async (given: string | undefined, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const names = given ? [given] : (await api.listMcpServers({ projectId })).servers.map(({ name }) => name);
      const request = await checking(api, projectId);
      const checked = await Promise.all(names.map((name) => api.checkMcpServer({ ...request, name })));
      if (checked.some(({ health }) => health?.problem)) process.exitCode = EXIT.failed;
      return options.json
        ? printJson({ servers: checked })
        : print(checked.map(report).join("\n") || "There are no MCP servers.");
    });

  command("remove", "take a server out of the settings")
    .argument("<name>")
    .action(async (name: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const result = await api.removeMcpServer({ projectId, name });
      return options.json
        ? printJson(result)
        : print(`Removed "${name}"${result.everywhere ? " from all projects" : ""}.`);
    });
}
