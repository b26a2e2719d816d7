import { count, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, type JsonOptions } from "../arguments.ts";
import { deliveryReport } from "../delivery-report.ts";
import { print, printJson, table } from "../output.ts";
import { openDelivery } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

const size = (bytes: number) => (bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(1)} MB`);

export function addCleanCommands(program: Command, installation: Installation) {
  program
    .command("clean")
    .description("reclaim finished worktrees, and show what the rest take; nothing unsaved is lost")
    .option("--dry-run", "only show disk use")
    .option("--undecided", "also those of verified work that waits for a decision; its branch stays")
    .option("--force", "also those changed by hand, once the changes are under a ref")
    .addOption(jsonOption())
    .action(
      async ({
        dryRun,
        json,
        undecided,
        force,
      }: {
        dryRun?: boolean;
        undecided?: boolean;
        force?: boolean;
        json?: boolean;
      }) => {
        const api = await openServer(installation);
        const cleaned = dryRun ? undefined : await api.cleanUp({ undecided, force });
        const { worktrees, freeBytes } = cleaned ?? (await api.getDiskUse());
        if (json) return printJson(cleaned ?? { worktrees, freeBytes });
        if (cleaned) print(`Reclaimed ${count(cleaned.reclaimed, "worktree")} (${size(cleaned.reclaimedBytes)}).`);
        const rows = worktrees.map(({ bytes, state, deliveryId, path }) => [size(bytes), state, deliveryId, path]);
        if (rows.length > 0) print(table([["SIZE", "STATE", "DELIVERY", "WORKTREE"], ...rows]));
        for (const { note } of worktrees) if (note) print(plainText(note));
        const total = worktrees.reduce((sum, { bytes }) => sum + bytes, 0);
        print(`Worktrees take ${size(total)}, and the disk has ${size(freeBytes)} free.`);
      },
    );

  program
    .command("restore")
    .description("bring discarded work back")
    .argument("<delivery>", "its id, or that of one of its runs; `deliveries --all` lists them")
    .addOption(jsonOption())
    .action(async (id: string, { json }: JsonOptions) => {
      const { api, delivery } = await openDelivery(installation, id);
      const restored = await api.restoreDelivery({ projectId: delivery.projectId, deliveryId: delivery.deliveryId });
      if (json) return printJson(restored);
      print(`The work is back on ${restored.branches.join(" and ")}.`);
      if (restored.delivery) print(`\n${deliveryReport(restored.delivery)}`);
    });
}
