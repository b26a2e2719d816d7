import { oneLine } from "@railyard/core/api";
import { type Command, InvalidArgumentError, Option } from "commander";
import { type AgentOptions, agentOptions, agentRequest } from "../agent-options.ts";
import { jsonOption, repoOption, wholeNumber } from "../arguments.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { print, printJson, table } from "../output.ts";
import { inProject, openDelivery } from "../project.ts";
import type { Installation } from "../server-process.ts";

interface LineComment {
  path: string;
  line: number;
  body: string;
}

interface ReviseOptions extends FollowOptions, AgentOptions {
  line?: LineComment[];
  comments?: boolean;
}

interface AddendumOptions {
  kind?: "change-request" | "review-feedback" | "clarification" | "constraint";
  dismiss?: number;
  repo?: string;
  json?: boolean;
}

function lineComment(text: string, earlier: LineComment[] = []) {
  const [, path, line, body] = /^(.+?):(\d+):\s*(\S.*)$/s.exec(text) ?? [];
  if (!path || !line || !body) throw new InvalidArgumentError('Write it as "FILE:LINE: what to change".');
  return [...earlier, { path, line: Number(line), body }];
}

export function addReviseCommands(program: Command, installation: Installation) {
  const continuing = (name: string) =>
    agentOptions(program.command(name).argument("<delivery>"))
      .option("--detach", "return as soon as the run is queued")
      .addOption(jsonOption());

  continuing("revise")
    .description("request changes: an agent works on top of the delivery, which is verified again")
    .argument("[note...]", "what should change; failed checks on the pull request and open addenda are always included")
    .option("--line <comment>", 'a comment on a line, as "FILE:LINE: text"; may be repeated', lineComment)
    .option("--comments", "include the pull request's review comments, from people with write access")
    .action(async (id: string, words: string[], options: ReviseOptions) => {
      const { api, delivery, env } = await openDelivery(installation, id);
      const { projectId, deliveryId } = delivery;
      const asked = { note: words.join(" "), comments: options.line, fromPullRequest: options.comments };
      await follow(
        installation,
        api,
        (await api.reviseDelivery({ projectId, deliveryId, ...asked, ...agentRequest(options), env })).runs,
        options,
      );
    });

  continuing("update")
    .description("merge the base into a delivery, have an agent resolve any conflict, and verify again")
    .action(async (id: string, options: ReviseOptions) => {
      const { api, delivery, env } = await openDelivery(installation, id);
      const { projectId, deliveryId } = delivery;
      await follow(
        installation,
        api,
        (await api.updateDelivery({ projectId, deliveryId, ...agentRequest(options), env })).runs,
        options,
      );
    });

  program
    .command("addendum")
    .description("extend a spec without editing it, or list its addenda; its next run or revision takes them")
    .argument("<spec>", "its number", wholeNumber(1))
    .argument("[title]")
    .argument("[body]")
    .addOption(
      new Option("--kind <kind>").choices(["change-request", "review-feedback", "clarification", "constraint"]),
    )
    .option("--dismiss <n>", "set that addendum aside", wholeNumber(1, 50))
    .addOption(repoOption())
    .addOption(jsonOption())
    .action(async (specId: number, title: string | undefined, body: string | undefined, options: AddendumOptions) => {
      const { api, projectId } = await inProject(installation, options);
      const spec = { projectId, specId };
      if (title !== undefined) await api.addAddendum({ ...spec, title, body, kind: options.kind });
      if (options.dismiss !== undefined)
        await api.updateAddendum({ ...spec, addendumId: options.dismiss, status: "dismissed" });
      const { addenda } = await api.listAddenda(spec);
      if (options.json) return printJson({ addenda });
      const rows = addenda.map((one) => [`${one.id}`, one.status, one.kind, oneLine(one.title)]);
      print(rows.length > 0 ? table([["N", "STATUS", "KIND", "TITLE"], ...rows]) : `Spec ${specId} has no addenda.`);
    });
}
