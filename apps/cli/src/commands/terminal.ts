import { listSome, oneLine, type Terminal } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, repoOption } from "../arguments.ts";
import { attach, canAttach, ownSize } from "../attach.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { note, print, printJson, table } from "../output.ts";
import { callerVariables, openRun, placeHere, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

const rowOf = ({ id, state, program, runId, isTakeover, folder }: Terminal) =>
  [id, state, program, runId ? `${runId}${isTakeover ? " (taken over)" : ""}` : "-", folder].map(oneLine);

export function addTerminalCommands(program: Command, installation: Installation) {
  async function join(opened: Terminal, { detach, json }: FollowOptions) {
    if (json) return printJson(opened);
    if (!detach && canAttach()) return attach(await openServer(installation), opened.id);
    return print(
      `${oneLine(opened.program)} is open in ${oneLine(opened.folder)}. Use it in the web app, or with \`railyard terminal attach ${opened.id}\`.`,
    );
  }
  const opening = (command: Command) =>
    command.option("--detach", "open it without attaching to it").addOption(jsonOption());

  const terminal = program.command("terminal").description("list, open, attach to and close the server's terminals");

  terminal
    .command("list", { isDefault: true })
    .description("the terminals of all projects")
    .addOption(jsonOption())
    .action(async ({ json }: ProjectOptions) => {
      const { terminals } = await (await openServer(installation)).listTerminals();
      if (json) return printJson({ terminals });
      if (terminals.length === 0) return print("No terminal is open. Open one with `railyard terminal open`.");
      return print(table([["ID", "STATE", "PROGRAM", "RUN", "FOLDER"], ...terminals.map(rowOf)]));
    });

  opening(terminal.command("open"))
    .description("open a shell in the repository, or in a run's worktree")
    .argument("[run]")
    .addOption(repoOption())
    .action(async (runId: string | undefined, options: ProjectOptions & FollowOptions) => {
      const api = await openServer(installation);
      const place = runId
        ? { projectId: (await api.findRun({ runId })).projectId, runId }
        : await placeHere(api, options.repo);
      await join(await api.openTerminal({ ...place, ...ownSize(), env: callerVariables() }), options);
    });

  terminal
    .command("attach")
    .description("use one of them here")
    .argument("<id>")
    .action(async (terminalId: string) => attach(await openServer(installation), terminalId));

  terminal
    .command("close")
    .description("end one, with all that runs in it")
    .argument("<id>")
    .addOption(jsonOption())
    .action(async (terminalId: string, { json }: ProjectOptions) => {
      const result = await (await openServer(installation)).closeTerminal({ terminalId });
      return json ? printJson(result) : print(`Closed ${result.closed}.`);
    });

  opening(program.command("take-over"))
    .description("stop and hold a run, and go on in its agent's own session")
    .argument("<run>")
    .option("--shell", "open a shell in place of the agent's program")
    .action(async (runId: string, options: FollowOptions & { shell?: boolean }) => {
      const { api, address, variables } = await openRun(installation, runId);
      const env = callerVariables(variables);
      await join(await api.takeOverRun({ ...address, ...ownSize(), shell: options.shell, env }), options);
      if ((await api.findRun({ runId })).takenOverAt) note(`${runId} is yours until \`railyard hand-back ${runId}\`.`);
    });

  program
    .command("hand-back")
    .description("save the files of a run that was taken over, and send them through the checks")
    .argument("<run>")
    .option("--note <text>", "what the agent should still do")
    .option("--stop", "only save the files, and leave the run stopped")
    .option("--detach", "do not wait for the run")
    .addOption(jsonOption())
    .action(async (runId: string, options: FollowOptions & { note?: string; stop?: boolean }) => {
      const { api, address, variables } = await openRun(installation, runId);
      const request = { ...address, note: options.note, stop: options.stop, env: callerVariables(variables) };
      const { run, editedFiles, snapshot } = await api.handBackRun(request);
      note(
        snapshot ? `Changed by hand: ${oneLine(listSome(editedFiles))}. Saved in ${snapshot}.` : "No file was changed.",
      );
      await follow(installation, api, [run], options);
    });
}
