import { type ChecksOffer, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption } from "../arguments.ts";
import { deliveryReport } from "../delivery-report.ts";
import { EXIT } from "../exit.ts";
import { colours, note, print, printJson, table } from "../output.ts";
import { openDelivery } from "../project.ts";
import type { Installation } from "../server-process.ts";

const ORIGINS = {
  project: "The project has these commands by now.",
  files: "These commands come from files that an agent wrote. Read what they run in the diff first.",
  plan: "An agent's plan suggests these commands. Read what they run in the diff first.",
};

function offerReport(deliveryId: string, { id, source, commands }: ChecksOffer) {
  // Quoted, so that a line break or an escape sequence hides no part of a command.
  const rows = Object.entries(commands).flatMap(([kind, some]) =>
    some.map(({ run, cwd }) => [`  ${kind}`, JSON.stringify(run) + (cwd ? ` in ${JSON.stringify(cwd)}` : "")]),
  );
  const next = `To have Railyard run them, and verify the delivery: \`railyard checks ${deliveryId} --adopt ${id}\`.`;
  return plainText([ORIGINS[source], table(rows), next].join("\n"));
}

export function addChecksCommand(program: Command, installation: Installation) {
  program
    .command("checks")
    .description("show the checks that an unverified delivery brings, or adopt them")
    .argument("<delivery>")
    .option("--adopt <offer>", "make them the project's, and verify the delivery with them")
    .addOption(jsonOption())
    .action(async (given: string, { adopt, json }: { adopt?: string; json?: boolean }) => {
      const { api, delivery, env } = await openDelivery(installation, given);
      const { projectId, deliveryId } = delivery;
      if (adopt === undefined) {
        const { offer } = await api.getChecksOffer({ projectId, deliveryId });
        if (json) return printJson({ offer });
        return print(offer ? offerReport(deliveryId, offer) : `${deliveryId} brings no checks, or needs none.`);
      }
      const { runId } = await api.adoptChecks({ projectId, deliveryId, offerId: adopt, env });
      note(colours.dim(`Verifying. \`railyard logs ${runId}\` shows it.`));
      for await (const _ of api.watchRun({ projectId, runId }));
      const verified = await api.getDelivery({ projectId, deliveryId });
      if (verified.head?.proof !== "verified") process.exitCode = EXIT.failed;
      return json ? printJson(verified) : print(deliveryReport(verified));
    });
}
