import { count, type ErrorCode, isRefusal, plainText, refuse, type WorkerView } from "@railyard/core/api";
import { type Command, InvalidArgumentError } from "commander";
import { collect, type JsonOptions, wholeNumber } from "../arguments.ts";
import { exitSoon } from "../exit.ts";
import { note, print, printJson, table } from "../output.ts";
import { type Installation, openServer } from "../server-process.ts";
import { subcommandsOf } from "../subcommands.ts";
import { readTextFile } from "../text-file.ts";

interface WorkFlags {
  tokenFile?: string;
  slots: number;
  label?: string[];
  provider?: string[];
}

/** In place of what a server's owner is told. */
const FOR_A_WORKER: Partial<Record<ErrorCode, string>> = {
  home_in_use:
    "A server or another worker has this data folder. Stop that, or give the worker its own with RAILYARD_HOME.",
  unauthorized:
    "The token is wrong, or the worker has been removed. Get one on the coordinator, with `railyard workers add NAME`.",
};

function coordinatorUrl(text: string) {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("It must begin with http:// or https://.");
}

async function runWorker(home: string, url: string, { tokenFile, slots, label, provider }: WorkFlags) {
  const token = (
    tokenFile === undefined
      ? process.env.RAILYARD_WORKER_TOKEN
      : readTextFile(tokenFile, { code: "unauthorized", maxCharacters: 1000 })
  )?.trim();
  if (!token)
    throw refuse(
      "unauthorized",
      "A worker needs its token, in RAILYARD_WORKER_TOKEN or with --token-file. Make one on the coordinator, with `railyard workers add NAME`.",
    );
  if (!/^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$))/.test(url))
    note(`warning: ${url} is plain HTTP, so whoever can read the traffic gets your code and can run commands here.`);
  // Loaded only here, so that the other commands start quickly.
  const { survivePluginFaults, work } = await import("@railyard/server/serve");
  survivePluginFaults();
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());
  const say = (message: string) => note(plainText(message));
  await work({ url, token, home, slots, labels: label, providers: provider, say, signal: stopping.signal })
    .catch((error: unknown) => {
      const words = isRefusal(error) && FOR_A_WORKER[error.code];
      throw words ? refuse(error.code, words) : error;
    })
    .finally(exitSoon);
  note("The worker has stopped.");
}

const stateOf = ({ state, draining, busy }: WorkerView) =>
  draining ? `${state}, ${busy > 0 ? "draining" : "drained"}` : state;

export function addWorkerCommands(program: Command, installation: Installation) {
  program
    .command("worker")
    .description("take runs from a coordinator, with this machine's cores and logins")
    .argument("<url>", "the coordinator's address", coordinatorUrl)
    .option("--token-file <file>", "holds the worker's token; by default it is in RAILYARD_WORKER_TOKEN")
    .option("--slots <n>", "how many runs it takes at once", wholeNumber(1, 256), 4)
    .option("--label <label>", "for projects that ask for it with workerLabels; may be repeated", collect)
    .option("--provider <id>", "offer just this one, in place of all that are ready; may be repeated", collect)
    .action((url: string, flags: WorkFlags) => runWorker(installation.home, url, flags));

  const workers = program.command("workers").description("add, list, drain and remove the machines that take runs");
  const command = subcommandsOf(workers);

  command("list", "how each stands").action(async ({ json }: JsonOptions) => {
    const listed = await (await openServer(installation)).listWorkers();
    if (json) return printJson(listed);
    if (listed.workers.length === 0)
      return print("There are no workers, so runs use this machine. Add one with `railyard workers add NAME`.");
    const rows = listed.workers.map((one) => [
      one.name,
      stateOf(one),
      one.state === "invited" ? "" : `${one.busy} of ${one.slots}`,
      one.providers.map(({ id }) => id).join(","),
      one.labels.join(","),
    ]);
    print(plainText(table([["NAME", "STATE", "SLOTS", "PROVIDERS", "LABELS"], ...rows])));
    note(`Steps are delivered by the ${listed.scheduler} scheduler.`);
  });

  command("add", "make a worker's token, and print it this once")
    .argument("<name>")
    .action(async (name: string, { json }: JsonOptions) => {
      const added = await (await openServer(installation)).addWorker({ name });
      if (json) return printJson(added);
      note(
        `On the machine for ${name}, put this in RAILYARD_WORKER_TOKEN and run \`railyard worker URL\`. It is not shown again:`,
      );
      print(added.secret);
    });

  command("drain", "give a worker no further runs")
    .argument("<name>")
    .option("--undo", "let it take runs again")
    .action(async (name: string, { undo, json }: JsonOptions & { undo?: boolean }) => {
      const worker = await (await openServer(installation)).drainWorker({ name, draining: !undo });
      if (json) return printJson(worker);
      const left =
        worker.busy > 0 ? `It is still at work on ${count(worker.busy, "run")}.` : "It is idle, and can be stopped.";
      print(undo ? `${name} takes runs again.` : `${name} takes no further runs. ${left}`);
    });

  command("remove", "revoke a worker's token")
    .argument("<name>")
    .option("--force", "although it is at work; its runs go on elsewhere, from their last snapshots")
    .action(async (name: string, { force, json }: JsonOptions & { force?: boolean }) => {
      const result = await (await openServer(installation)).removeWorker({ name, force });
      return json ? printJson(result) : print(`Removed ${name}.`);
    });
}
