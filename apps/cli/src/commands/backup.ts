import { statSync } from "node:fs";
import { resolve } from "node:path";
import { count, refuse } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption, type JsonOptions } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { print, printJson, table } from "../output.ts";
import { findServer, type Installation, openServer, stopServer } from "../server-process.ts";

const size = (bytes: number) => `${Math.ceil(bytes / 1024)} KiB`;

/** Loaded only here, so that the other commands start quickly. */
const backups = () => import("@railyard/server/backups");

/** One that started on demand and has nothing to do is nobody's to miss. */
async function stopIdleServer(home: string) {
  const server = await findServer(home);
  if (server && !(server.onDemand && server.activeRuns === 0))
    throw refuse("home_in_use", `A server (process ${server.pid}) is using the database. Run \`railyard stop\` first.`);
  if (server) await stopServer(server.pid);
}

export function addBackupCommand(program: Command, installation: Installation) {
  const { home } = installation;
  const backup = program.command("backup").description("copy the database while work goes on, or put a copy back");

  backup
    .command("create", { isDefault: true })
    .description("write a checked copy, by default among the data folder's backups")
    .argument("[file]")
    .addOption(jsonOption())
    .action(async (file: string | undefined, { json }: JsonOptions) => {
      if (file !== undefined && !/[./]/.test(file))
        throw wrongCall(
          `There is no command \`backup ${file}\`. Use list or restore, or name a file such as ${file}.db.`,
        );
      const api = await openServer(installation);
      const made = await api.createBackup({ path: file && resolve(file) });
      return json ? printJson(made) : print(`Backed up to ${made.path} (${size(made.bytes)}).`);
    });

  backup
    .command("list")
    .description("list the data folder's backups, newest first")
    .addOption(jsonOption())
    .action(async ({ json }: JsonOptions) => {
      const found = (await backups()).listBackups({ home }).map((path) => ({ path, bytes: statSync(path).size }));
      if (json) return printJson({ backups: found });
      print(
        table(found.map(({ path, bytes }) => [size(bytes), path])) || "No backups yet. `railyard backup` makes one.",
      );
    });

  backup
    .command("restore")
    .description("put a backup in the database's place, and keep the one that was there")
    .argument("[file]", "by default the newest")
    .addOption(jsonOption())
    .action(async (path: string | undefined, { json }: JsonOptions) => {
      await stopIdleServer(home);
      const restored = await (await backups()).restoreBackup({ home, path });
      if (json) return printJson(restored);
      print(`Restored ${restored.path}.`);
      if (restored.replaced) print(`The database that was there is now ${restored.replaced}.`);
      for (const worktree of restored.unknownWorktrees)
        print(`The backup does not know ${worktree}. Its work is still there.`);
      if (restored.heldRuns.length > 0)
        print(
          `The backup has ${count(restored.heldRuns.length, "run")} under way. Each now waits for \`railyard resume\`.`,
        );
    });
}
