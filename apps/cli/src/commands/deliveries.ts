import { allPages, clip, type DeliveryView, oneLine, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, type JsonOptions, repoOption } from "../arguments.ts";
import { packetReport } from "../delivery-report.ts";
import { note, print, printJson, table } from "../output.ts";
import { openDelivery, projectsMeant } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

export function addDeliveryCommands(program: Command, installation: Installation) {
  program
    .command("deliveries")
    .description("list the deliveries that wait for a decision")
    .option("--all", "decided ones too")
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (options: { all?: boolean; repo?: string; json?: boolean }) => {
      const api = await openServer(installation);
      const deliveries: DeliveryView[] = [];
      for (const projectId of await projectsMeant(api, options.repo))
        deliveries.push(
          ...(await allPages(async (before?: string) => {
            const page = await api.listDeliveries({ projectId, before, undecided: !options.all, limit: 200 });
            return [page.deliveries, page.nextBefore];
          })),
        );
      if (options.json) return printJson({ deliveries });
      if (deliveries.length === 0) return print(options.all ? "No deliveries yet." : "Nothing waits for a decision.");
      const row = ({
        deliveryId,
        decision,
        failure,
        head,
        pullRequest,
        title,
        parentId,
        repositoryName,
      }: DeliveryView) => [
        deliveryId,
        failure ? `${decision}: ${failure.code}` : decision,
        head?.proof ?? "-",
        pullRequest ? `${pullRequest.url}${pullRequest.checks === "failed" ? " (checks failed)" : ""}` : "-",
        clip(oneLine(title), 50) + (parentId ? ` (in ${repositoryName})` : ""),
      ];
      print(plainText(table([["DELIVERY", "DECISION", "PROOF", "PULL REQUEST", "SPEC"], ...deliveries.map(row)])));
    });

  program
    .command("review")
    .description("what was asked, what changed, the proof, and what you can do")
    .argument("<delivery>", "its id, or that of one of its runs")
    .addOption(jsonOption())
    .action(async (id: string, { json }: JsonOptions) => {
      const { api, delivery } = await openDelivery(installation, id);
      const packet = await api.getPacket(delivery);
      return json ? printJson(packet) : print(packetReport(packet));
    });

  program
    .command("diff")
    .description("print a delivery's changes")
    .argument("<delivery>")
    .addOption(jsonOption())
    .action(async (id: string, { json }: JsonOptions) => {
      const { api, delivery } = await openDelivery(installation, id);
      const diff = await api.getDiff(delivery);
      if (json) return printJson(diff);
      if (!diff.verified) note(diff.patch ? "These changes are not verified." : "Nothing was changed.");
      // A pipe gets the patch as it is, so that it can be applied.
      process.stdout.write(process.stdout.isTTY ? plainText(diff.patch) : diff.patch);
    });
}
