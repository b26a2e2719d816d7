import { randomUUID } from "node:crypto";
import { type Api, isRefusal } from "@railyard/core/api";
import { Argument, type Command, InvalidArgumentError } from "commander";
import { jsonOption } from "../arguments.ts";
import { EXIT, wrongCall } from "../exit.ts";
import { note, print, printJson } from "../output.ts";
import { callerVariables, openRun } from "../project.ts";
import { recoveryReport } from "../repair-report.ts";
import { type Installation, openServer } from "../server-process.ts";

const ACTIONS = ["inspect", "files", "read", "diff", "history", "patch", "check"] as const;
type Action = (typeof ACTIONS)[number];
type Request = Parameters<Api["recoverRun"]>[0];

const NOTHING = { list_files: "No files.", diff: "Nothing differs from the base.", history: "No repairs yet." };

interface RepairOptions {
  lines?: { startLine: number; endLine?: number };
  hash?: string;
  old?: string;
  new?: string;
  reason?: string;
  changed?: string;
  id?: string;
  acknowledgeInterrupted?: boolean;
  json?: boolean;
}

function lineRange(text: string) {
  const [, start, end] = /^(\d+)(?:-(\d*))?$/.exec(text) ?? [];
  if (start === undefined) throw new InvalidArgumentError("Give a first line, or a range such as 10-40.");
  return { startLine: Number(start), endLine: end ? Number(end) : undefined };
}

/** Every option is passed on, so that the server refuses one that the action does not take. */
function requestFor(action: Action, target: string | undefined, options: RepairOptions) {
  const { lines, hash: expectedHash, old: oldText, new: newText, changed, acknowledgeInterrupted } = options;
  const given = { ...lines, expectedHash, oldText, newText, changedPrecondition: changed, acknowledgeInterrupted };
  const path = target?.replace(/^\.(\/|$)|\/$/g, "");
  if (action === "patch" && [path, expectedHash, oldText, newText].includes(undefined))
    throw wrongCall("A patch needs a file, --hash (which `read` prints), --old and --new.");
  if (action === "read" && path === undefined) throw wrongCall("Name the file to read.");
  if (action !== "patch" && action !== "check") {
    const name = action === "files" ? "list_files" : action === "read" ? "read_file" : action;
    return { ...given, action: name, path, reason: options.reason, operationId: options.id } as const;
  }
  const recorded = {
    ...given,
    action,
    operationId: options.id ?? randomUUID(),
    reason: options.reason ?? "From the command line",
  };
  if (action === "patch") return { ...recorded, path };
  if (target === "openspec") return { ...recorded, kind: "openspec" } as const;
  return { ...recorded, kind: "verification", checkId: target ?? "check-1" } as const;
}

/** A check can outlast a request, or the server. Asking again under the same id gives its outcome, and repeats nothing. */
async function ask(installation: Installation, api: Api, request: Request, tries = 100) {
  for (let server = api; ; server = await openServer(installation))
    try {
      return await server.recoverRun(request);
    } catch (error) {
      if (!isRefusal(error) || error.code !== "server_unreachable" || !request.operationId || --tries === 0)
        throw error;
    }
}

export function addRepairCommand(program: Command, installation: Installation) {
  program
    .command("repair")
    .description("look into a stopped run's worktree, patch a file in it, or run one of its checks")
    .argument("<run>")
    .addArgument(new Argument("[action]").choices(ACTIONS).default("inspect"))
    .argument("[target]", 'a path; for check, an id from inspect (default: check-1) or "openspec"')
    .option("--lines <from-to>", "read: only these lines", lineRange)
    .option("--hash <sha256>", "patch: the file's hash, as read printed it")
    .option("--old <text>", "patch: text that the file holds exactly once")
    .option("--new <text>", "patch: what replaces it")
    .option("--changed <text>", "check: what has changed, since it failed on these same files")
    .option("--reason <text>", "patch, check: why, for the record")
    .option("--id <uuid>", "patch, check: repeating an id gives the first outcome, and does nothing again")
    .option("--acknowledge-interrupted", "patch, check: you have read what an interrupted step left")
    .addOption(jsonOption())
    .action(async (runId: string, action: Action, target: string | undefined, options: RepairOptions) => {
      const fields = requestFor(action, target, options);
      const { api, address, variables } = await openRun(installation, runId);
      for (let offset: number | null | undefined; offset !== null;) {
        const answer = await ask(installation, api, { ...address, ...fields, offset, env: callerVariables(variables) });
        offset = "nextOffset" in answer ? answer.nextOffset : null;
        if (options.json) printJson(answer);
        else print(recoveryReport(answer) || (NOTHING[answer.action as keyof typeof NOTHING] ?? ""));
        if (answer.action === "read_file" && !options.json)
          note(`Lines ${answer.startLine}-${answer.endLine} of ${answer.totalLines}. Hash: ${answer.hash}`);
        if ("repair" in answer && !["applied", "passed"].includes(answer.repair.status)) process.exitCode = EXIT.failed;
      }
    });
}
