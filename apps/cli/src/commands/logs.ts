import { once } from "node:events";
import { type LogEntry, plainText } from "@railyard/core/api";
import { type Command, Option } from "commander";
import { colours, indent } from "../output.ts";
import { openRun } from "../project.ts";
import type { Installation } from "../server-process.ts";

function render({ type, at, text: raw }: LogEntry) {
  const text = plainText(raw);
  if (type === "step") return colours.bold(`── ${text} ${colours.dim(new Date(at).toTimeString().slice(0, 8))}`);
  if (type === "command") return colours.cyan(`$ ${text}`);
  if (type === "tool_use") return colours.cyan(`> ${text}`);
  if (type === "notice") return colours.yellow(text);
  return type === "text" ? text : colours.dim(indent(text, 2));
}

export function addLogsCommand(program: Command, installation: Installation) {
  program
    .command("logs")
    .description("print what a run's agents and checks said")
    .argument("<run>")
    .option("-f, --follow", "go on until the run ends or waits")
    .addOption(new Option("--json", "print one line of JSON for each entry"))
    .action(async (runId: string, { follow, json }: { follow?: boolean; json?: boolean }) => {
      const { api, address } = await openRun(installation, runId);
      const readerLeft = new AbortController();
      process.stdout.once("error", () => readerLeft.abort());
      for await (const entry of api.readLog({ ...address, follow }, { signal: readerLeft.signal })) {
        if (readerLeft.signal.aborted) break;
        const hasRoom = process.stdout.write(`${json ? JSON.stringify(entry) : render(entry)}\n`);
        if (!hasRoom) await once(process.stdout, "drain", { signal: readerLeft.signal }).catch(() => {});
      }
    });
}
