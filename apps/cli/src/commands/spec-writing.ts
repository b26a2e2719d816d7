import { type Api, clip, oneLine, type SpecView, type WritingView } from "@railyard/core/api";
import type { Command } from "commander";
import { type AgentOptions, backgroundOptions } from "../agent-options.ts";
import { collect } from "../arguments.ts";
import { attachFiles } from "../attach-files.ts";
import { errandRequest } from "../errand-request.ts";
import { EXIT } from "../exit.ts";
import { colours, note, print, printJson, table } from "../output.ts";
import { inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { numbers, printSpec, printWriting } from "../spec-report.ts";

type Asking = ProjectOptions & AgentOptions & { detach?: boolean };
type Request = Awaited<ReturnType<typeof errandRequest>>;

interface Group {
  command: (name: string, description: string) => Command;
  onSpec: (name: string, description: string) => Command;
  report: (spec: SpecView, what: string, options: ProjectOptions) => void;
}

async function follow(api: Api, first: WritingView, { json }: ProjectOptions) {
  const { projectId, id: writingId } = first;
  let writing = first;
  for await (const next of api.watchWriting({ projectId, writingId })) {
    if (next.activity && next.activity !== writing.activity) note(colours.dim(oneLine(next.activity)));
    writing = next;
  }
  const { status, specId } = writing;
  const spec = status === "done" && specId !== null ? await api.getSpec({ projectId, specId }) : null;
  if (status !== "done" && status !== "proposed") process.exitCode = EXIT.failed;
  if (json) return printJson({ writing, spec });
  if (spec) await printSpec(api, spec);
  printWriting(writing);
}

/** The commands of `railyard spec` in which a model takes part. */
export function addWritingCommands({ command, onSpec, report }: Group, installation: Installation) {
  async function write(options: Asking, begin: (api: Api, request: Request) => Promise<WritingView>) {
    const { api, projectId } = await inProject(installation, options);
    const writing = await begin(api, await errandRequest(api, projectId, options));
    note(colours.dim(`It goes on if you leave. \`railyard spec writings ${writing.id}\` shows the result.`));
    if (!options.detach) return follow(api, writing, options);
    return options.json ? printJson({ writing, spec: null }) : print(writing.id);
  }

  backgroundOptions(command("quick", "have a model read the code and write a spec; this is a paid call"))
    .argument("<idea>", "in quotes")
    .option("--draft", "keep it out of launches until it is made ready")
    .option("--attach <file>", "may be repeated", collect)
    .action((idea: string, options: Asking & { draft?: boolean; attach?: string[] }) =>
      write(options, async (api, request) => {
        const attachmentIds = await attachFiles(api, request.projectId, options.attach);
        return api.quickSpec({ ...request, idea, attachmentIds, status: options.draft ? "draft" : "todo" });
      }),
    );

  backgroundOptions(onSpec("edit", "have a model propose an edit, as a diff; this is a paid call"))
    .argument("<instruction>", "in quotes")
    .action((specId: number, instruction: string, options: Asking) =>
      write(options, (api, request) => api.proposeSpecEdit({ ...request, specId, instruction })),
    );

  backgroundOptions(onSpec("contract", "have a model add or replace the contract layer; this is a paid call")).action(
    (specId: number, options: Asking) => write(options, (api, request) => api.writeContract({ ...request, specId })),
  );

  backgroundOptions(onSpec("split", "have a model split a spec into children; this is a paid call"))
    .argument("[instruction]", "how to split it, in quotes")
    .action((specId: number, instruction: string | undefined, options: Asking) =>
      write(options, (api, request) => api.splitSpec({ ...request, specId, instruction })),
    );

  onSpec("unsplit", "undo a split; its untouched children are cancelled")
    .option("--keep", "let children that were edited or run go on as specs of their own")
    .action(async (specId: number, options: ProjectOptions & { keep?: boolean }) => {
      const { api, projectId } = await inProject(installation, options);
      const undone = await api.undoSplit({ projectId, specId, keep: options.keep });
      if (options.json) return printJson(undone);
      const [cancelled, kept] = [undone.cancelled, undone.kept].map((ids) => numbers(ids) || "none");
      print(`#${specId} is whole again. Cancelled: ${cancelled}. Kept: ${kept}.`);
    });

  command("writings", "list models' work on specs that is running, proposed or has failed")
    .argument("[writing]", "wait for this one, and show it in full")
    .option("--all", "include what is done or was dropped")
    .action(async (writingId: string | undefined, options: ProjectOptions & { all?: boolean }) => {
      const { api, projectId } = await inProject(installation, options);
      if (writingId !== undefined) return follow(api, await api.getWriting({ projectId, writingId }), options);
      const { writings } = await api.listWritings({ projectId, all: options.all });
      if (options.json) return printJson({ writings });
      if (writings.length === 0) return print("Nothing is running, proposed or has failed.");
      const row = ({ id, kind, specId, status, request }: WritingView) => [
        id,
        kind,
        specId === null ? "-" : `#${specId}`,
        status,
        clip(oneLine(request), 60),
      ];
      print(table([["WRITING", "KIND", "SPEC", "STATUS", "REQUEST"], ...writings.map(row)]));
    });

  command("apply", "apply a proposed edit")
    .argument("<writing>")
    .action(async (writingId: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      report(await api.applyWriting({ projectId, writingId }), "Saved", options);
    });

  command("drop", "stop a writing, turn down its proposal, or dismiss its failure")
    .argument("<writing>")
    .action(async (writingId: string, options: ProjectOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const writing = await api.dropWriting({ projectId, writingId });
      return options.json ? printJson({ writing }) : print(`Dropped ${writingId}.`);
    });
}
