import { count, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, repoOption } from "../arguments.ts";
import { EXIT } from "../exit.ts";
import { note, print, printJson } from "../output.ts";
import { inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";

export function addSyncCommand(program: Command, installation: Installation) {
  program
    .command("sync")
    .description("read the project's tracker now, and send what is waiting for it")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const result = await api.syncTracker({ projectId });
      const { added, linked, changed, tracker } = result;
      const unsent = tracker.pending + tracker.parked;
      if (unsent > 0) process.exitCode = EXIT.failed;
      if (options.json) return printJson(result);
      const news = [
        count(added, "new spec"),
        ...(linked > 0 ? [`${linked} linked by title`] : []),
        count(changed, "changed issue"),
      ];
      print(
        plainText(
          `${tracker.name}, ${tracker.target}: ${news.join(", ")}. ${count(tracker.specs, "spec")} linked in all.`,
        ),
      );
      if (unsent > 0)
        note(`${count(unsent, "message")} not sent yet. \`railyard connection log ${tracker.connectionId}\` says why.`);
    });
}
