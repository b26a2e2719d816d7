import { createInterface } from "node:readline/promises";
import {
  type Action,
  actions,
  type Api,
  type Decision,
  decisions,
  type DeliveryView,
  describeRequest,
  isRefusal,
  plainText,
  refuse,
} from "@railyard/core/api";
import { Argument, type Command, Option } from "commander";
import { jsonOption } from "../arguments.ts";
import { deliveryReport } from "../delivery-report.ts";
import { EXIT } from "../exit.ts";
import { note, print, printJson } from "../output.ts";
import { openDelivery } from "../project.ts";
import type { Installation } from "../server-process.ts";

interface DecideOptions {
  expect?: Decision;
  allowSecrets?: string;
  yes?: boolean;
  json?: boolean;
}

const OPEN: Decision[] = ["pr_draft", "pr_ready", "merged"];

/** An action can be carried out and still not get there, because a push failed or the forge had moved on. */
const GOALS: Partial<Record<Action | DeliveryView["legalMoves"][number], Decision[]>> = {
  "create-pr": OPEN,
  reopen: OPEN,
  "recover-and-retry": OPEN,
  publish: ["pr_ready", "merged"],
  "merge-local": ["merged"],
  "merge-pr": ["merged"],
  discard: ["discarded"],
};

async function confirm(question: string, { yes }: DecideOptions) {
  if (yes) return;
  if (!process.stdin.isTTY)
    throw refuse("confirmation_required", `${question} Railyard cannot undo that. Add --yes to go ahead.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} Railyard cannot undo that. Go ahead? [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw refuse("confirmation_required", "Nothing was changed.");
}

/** A move goes on in the server if the request times out, as it can while a merge is verified. Its end is then awaited. */
async function carriedOut(api: Api, before: DeliveryView, request: Promise<DeliveryView>) {
  try {
    return await request;
  } catch (error) {
    if (!isRefusal(error) || error.code !== "server_unreachable") throw error;
    let latest = before;
    for await (latest of api.watchDelivery(before));
    if (latest.decision === before.decision && !latest.failure) throw error;
    return latest;
  }
}

function show(delivery: DeliveryView, json: boolean | undefined) {
  (json ? note : print)(deliveryReport(delivery));
  if (json) printJson(delivery);
}

async function acceptAction(api: Api, delivery: DeliveryView) {
  const { accept } = (await api.getPacket(delivery)).verbs;
  if (accept) return accept.action as Action;
  throw refuse(
    "stale_decision",
    `${delivery.deliveryId} is ${delivery.decision}, which cannot be accepted. ${delivery.next ?? ""}`.trim(),
    {
      reason: "illegal_action",
    },
  );
}

export function addDecideCommands(program: Command, installation: Installation) {
  program
    .command("decide")
    .description("decide what becomes of a delivery")
    .argument("<delivery>", "its id, or that of one of its runs")
    .addArgument(
      new Argument("<action>", "accept does what `review` says that it will").choices(["accept", ...actions]),
    )
    .addOption(new Option("--expect <decision>", "refuse unless it is still in this state").choices(decisions))
    .option("--allow-secrets <id>", "with create-pr: push the likely credentials that a held push listed")
    .option("--yes", "do not ask before a local merge")
    .addOption(jsonOption())
    .action(async (id: string, verb: Action | "accept", options: DecideOptions) => {
      const { api, delivery, env } = await openDelivery(installation, id);
      const { projectId, deliveryId: prDeliveryId, baseBranch } = delivery;
      const action = verb === "accept" ? await acceptAction(api, delivery) : verb;
      const expectedDecision = options.expect ?? delivery.decision;
      if (
        action === "merge-local" &&
        expectedDecision === delivery.decision &&
        delivery.legalActions.includes(action)
      ) {
        await confirm(`This merges ${prDeliveryId} into your local ${baseBranch}.`, options);
        note(`Merging. If ${baseBranch} has moved, the checks run on the merge first.`);
      }
      const decided = await carriedOut(
        api,
        delivery,
        api.decideDelivery({
          projectId,
          prDeliveryId,
          action,
          expectedDecision,
          allowSecrets: options.allowSecrets,
          env,
        }),
      );
      show(decided, options.json);
      if (GOALS[action]?.includes(decided.decision) === false) process.exitCode = EXIT.failed;
    });

  program
    .command("merge")
    .description("have the forge merge a delivery's pull request, within the base's rules")
    .argument("<delivery>")
    .addOption(new Option("--method <method>", "default: the repository's").choices(["merge", "squash", "rebase"]))
    .option("--auto", "merge once the base's rules are met")
    .option("--yes", "do not ask")
    .addOption(jsonOption())
    .action(async (id: string, options: DecideOptions & { method?: "merge" | "squash" | "rebase"; auto?: boolean }) => {
      const { api, delivery, env } = await openDelivery(installation, id);
      const { projectId, deliveryId, prUrl, decision } = delivery;
      if (decision === "pr_ready") await confirm(`This merges ${prUrl}.`, options);
      const merged = await api.mergePullRequest({
        projectId,
        deliveryId,
        method: options.method,
        whenReady: options.auto,
        env,
      });
      const waiting = merged.decision === "pr_ready" && {
        next: "Nothing: the forge merges it once the base's rules are met.",
      };
      show({ ...merged, ...waiting }, options.json);
      if (!waiting && merged.decision !== "merged") process.exitCode = EXIT.failed;
    });

  const answering = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .argument("<delivery>")
      .argument("<request>", "its id, which `inbox` and `review` show")
      .addOption(jsonOption());

  answering("confirm", "do what an agent has asked for")
    .option("--yes", "do not ask before a merge")
    .action(async (id: string, requestId: string, options: DecideOptions) => {
      const { api, delivery, env } = await openDelivery(installation, id);
      const { projectId, deliveryId } = delivery;
      const request = delivery.request?.id === requestId ? delivery.request : undefined;
      if (request?.move.startsWith("merge-")) await confirm(plainText(describeRequest(request)), options);
      const done = await carriedOut(api, delivery, api.confirmRequest({ projectId, deliveryId, requestId, env }));
      show(done, options.json);
      const goal = request && !request.whenReady ? GOALS[request.move] : undefined;
      if (goal?.includes(done.decision) === false) process.exitCode = EXIT.failed;
    });

  answering("decline", "turn an agent's request down").action(
    async (id: string, requestId: string, { json }: DecideOptions) => {
      const { api, delivery } = await openDelivery(installation, id);
      show(
        await api.declineRequest({ projectId: delivery.projectId, deliveryId: delivery.deliveryId, requestId }),
        json,
      );
    },
  );

  program
    .command("checkout")
    .description("switch your checkout to a delivery's commit, without deciding")
    .argument("<delivery>")
    .addOption(jsonOption())
    .action(async (id: string, { json }: DecideOptions) => {
      const { api, delivery, env } = await openDelivery(installation, id);
      const result = await api.checkoutDelivery({
        projectId: delivery.projectId,
        prDeliveryId: delivery.deliveryId,
        env,
      });
      for (const { message } of result.warnings) note(plainText(message));
      return json
        ? printJson(result)
        : print(`Your checkout is on ${result.head?.branch}, at ${result.head?.commit.slice(0, 7)}.`);
    });
}
