import { resolve } from "node:path";
import { oneLine, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption } from "../arguments.ts";
import { writeNewFile } from "../new-file.ts";
import { print, printJson } from "../output.ts";
import { callerVariables } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

export function addDiagnosticsCommand(program: Command, installation: Installation) {
  program
    .command("bug-report")
    .description("write a redacted archive of versions, settings and logs; nothing is uploaded")
    .argument("[run]", "also this run's record and log")
    .option("--output <file>", "by default a new ZIP file in this folder")
    .option("--show", "print what it would hold, and write nothing")
    .addOption(jsonOption())
    .action(async (runId: string | undefined, options: { output?: string; show?: boolean; json?: boolean }) => {
      const api = await openServer(installation);
      const { variables = [] } = runId === undefined ? {} : await api.findRun({ runId });
      const { fileName, files, content } = await api.createDiagnostics({ runId, env: callerVariables(variables) });
      if (options.show)
        return options.json
          ? printJson({ files })
          : print(plainText(files.map(({ name, text }) => `==> ${name}\n${text}`).join("\n")));
      const [path, names] = [resolve(options.output ?? fileName), files.map(({ name }) => name)];
      writeNewFile(path, content);
      if (options.json) return printJson({ path, files: names });
      print(
        `Wrote ${oneLine(path)}, with ${names.join(", ")}.\nLogs may quote your code. Read it before you share it.`,
      );
    });
}
