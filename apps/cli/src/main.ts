import { fileURLToPath } from "node:url";
import { defaultHome, version } from "@railyard/server/home";
import { Command, CommanderError } from "commander";
import { addAgentCommands } from "./commands/agent.ts";
import { addAutopilotCommands } from "./commands/autopilot.ts";
import { addBackupCommand } from "./commands/backup.ts";
import { addBlueprintCommands } from "./commands/blueprint.ts";
import { addChecksCommand } from "./commands/checks.ts";
import { addCleanCommands } from "./commands/clean.ts";
import { addCodeCommands } from "./commands/code.ts";
import { addConfigCommand } from "./commands/config.ts";
import { addControlCommands } from "./commands/control.ts";
import { addCostCommand } from "./commands/cost.ts";
import { addDecideCommands } from "./commands/decide.ts";
import { addDeliveryCommands } from "./commands/deliveries.ts";
import { addDiagnoseCommands } from "./commands/diagnose.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addImportCommands } from "./commands/import.ts";
import { addInboxCommand } from "./commands/inbox.ts";
import { addConnectionCommands } from "./commands/connection.ts";
import { addSyncCommand } from "./commands/sync.ts";
import { addDiagnosticsCommand } from "./commands/diagnostics.ts";
import { addInitCommand } from "./commands/init.ts";
import { addListCommands } from "./commands/lists.ts";
import { addLogsCommand } from "./commands/logs.ts";
import { addMcpCommands } from "./commands/mcp.ts";
import { addMcpServerCommands } from "./commands/mcp-server.ts";
import { addLoopCommands } from "./commands/loops.ts";
import { addMissionCommands } from "./commands/mission.ts";
import { addOpenCommand } from "./commands/open.ts";
import { addPluginCommands } from "./commands/plugin.ts";
import { addProfileCommands } from "./commands/profile.ts";
import { addProviderCommands } from "./commands/providers.ts";
import { addRaceCommand } from "./commands/race.ts";
import { addRepairCommand } from "./commands/repair.ts";
import { addRepoCommands } from "./commands/repo.ts";
import { addReviseCommands } from "./commands/revise.ts";
import { addRunCommands } from "./commands/run.ts";
import { addServerCommands } from "./commands/server.ts";
import { addSpecCommands } from "./commands/spec.ts";
import { addSteerCommand } from "./commands/steer.ts";
import { addTerminalCommands } from "./commands/terminal.ts";
import { addTokenCommands } from "./commands/token.ts";
import { addVerifyCommand } from "./commands/verify.ts";
import { addWorkerCommands } from "./commands/worker.ts";
import { EXIT, reportFailure } from "./exit.ts";
import { note } from "./output.ts";
import { findServer } from "./server-process.ts";

// A reader that has seen enough, such as `head`, is no error, and does not decide the exit status.
for (const stream of [process.stdout, process.stderr])
  stream.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || process.exit(1));

const installation = { home: defaultHome(process.env), entry: fileURLToPath(new URL("cli.mjs", import.meta.url)) };
export const program = new Command("railyard")
  .description("Runs coding agents in git worktrees, runs the checks itself, and delivers what it verified.")
  .version(version)
  .showHelpAfterError("Add --help to see how to call it.")
  .exitOverride();

for (const add of [
  addRunCommands,
  addAutopilotCommands,
  addInitCommand,
  addBlueprintCommands,
  addChecksCommand,
  addRepoCommands,
  addVerifyCommand,
  addInboxCommand,
  addListCommands,
  addSpecCommands,
  addImportCommands,
  addLogsCommand,
  addControlCommands,
  addSteerCommand,
  addTerminalCommands,
  addDiagnoseCommands,
  addRepairCommand,
  addDeliveryCommands,
  addDecideCommands,
  addReviseCommands,
  addRaceCommand,
  addCodeCommands,
  addLoopCommands,
  addCleanCommands,
  addCostCommand,
  addProviderCommands,
  addProfileCommands,
  addAgentCommands,
  addMcpCommands,
  addMcpServerCommands,
  addPluginCommands,
  addConnectionCommands,
  addSyncCommand,
  addDiagnosticsCommand,
  addBackupCommand,
  addConfigCommand,
  addMissionCommands,
  addDoctorCommand,
  addOpenCommand,
  addWorkerCommands,
  addTokenCommands,
  addServerCommands,
])
  add(program, installation);

/** Whoever gives no command wants to see the app, whether or not something has started a server already. */
async function defaultCommand() {
  const server = await findServer(installation.home);
  if (server) note(`A server (pid ${server.pid}) already serves ${installation.home}. \`railyard stop\` stops it.`);
  return server ? "open" : "serve";
}

async function main(args: string[]) {
  try {
    await program.parseAsync(args.length > 0 ? args : [await defaultCommand()], { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) reportFailure(error, args.includes("--json"));
  }
}

export function start() {
  // As for an unsettled top-level await: a command that is left with nothing to wait for has not succeeded.
  let settled = false;
  process.once("beforeExit", () => settled || (process.exitCode = EXIT.failed));
  void main(process.argv.slice(2)).then(() => (settled = true));
}
