import { plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { sandboxMode } from "../agent-options.ts";
import { jsonOption, repoOption } from "../arguments.ts";
import { EXIT } from "../exit.ts";
import { colours, print, printJson } from "../output.ts";
import { callerVariables, projectIfAny, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

const MARKS = { ok: colours.green("✓"), note: colours.yellow("!"), problem: colours.red("✗") };

export function addDoctorCommand(program: Command, installation: Installation) {
  program
    .command("doctor")
    .description(
      "check git, the provider, the forge, the sandbox and the repository's settings, without spending anything",
    )
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (options: ProjectOptions) => {
      const api = await openServer(installation);
      const projectId = await projectIfAny(api, options.repo);
      // If no launch can be planned, the check below says why.
      const plan = projectId ? await api.planLaunch({ projectId, env: callerVariables() }).catch(() => {}) : undefined;
      const names = plan?.variables ?? (await api.listProviders()).providers.flatMap(({ variables }) => variables);
      const result = await api.checkSystem({ projectId, env: callerVariables(names), sandbox: sandboxMode() });
      if (options.json) printJson(result);
      else
        for (const { level, subject, message } of result.findings)
          print(`${MARKS[level]} ${plainText(`${subject.padEnd(10)} ${message}`)}`);
      if (!result.healthy) process.exitCode = EXIT.failed;
    });
}
