import { randomUUID } from "node:crypto";
import { actions as deliveryActions, recoveryRequests, refuse } from "@railyard/core/api";
import { z } from "zod";
import { act, type Group, type Output, inputOf } from "./action.ts";
import { briefDelivery, deliveryReply, deliveryRow, diagnosisReply, runReply, runRow, runsReply } from "./briefs.ts";
import { move, packetMoves, recoveryMoves, runMoves, waitFor } from "./moves.ts";

const few = () => ({ limit: 20 });

const writingReply = (data: Output<"quickSpec">) => ({
  data,
  next: [{ tool: "wait", arguments: { projectId: data.projectId, writingId: data.id } }],
});

function recover(action: string, does: string) {
  const request = recoveryRequests.find((one) => one.shape.action.value === action);
  const { repositoryId: _only, ...shape }: z.ZodRawShape = request?.shape ?? {};
  return act("recoverRun", {
    does,
    fixed: { action },
    input: z.object({ projectId: z.string(), runId: z.string(), ...shape }),
    defaults: () => ("operationId" in shape ? { operationId: randomUUID() } : {}),
    reply: (data, input) => ({ data, next: recoveryMoves(data, input) }),
  });
}

/** Which operation is which action of which tool. Tiers, inputs and summaries are the operations' own. */
export const groups: Record<string, Group> = {
  projects: {
    about: "Projects, and what a launch can choose from.",
    actions: {
      list: act("listProjects", { does: "" }),
      settings: act("getSettings", { does: "" }),
      providers: act("listProviders", { does: "With models, prices and quotas" }),
      profiles: act("listProfiles", { does: "Saved choices of providers and models" }),
    },
  },
  specs: {
    about: "The backlog. A good spec has a narrow scope and testable criteria.",
    actions: {
      search: act("searchSpecs", { does: "Without their text, most urgent first", defaults: few }),
      get: act("getSpec", { does: "" }),
      create: act("createSpec", {
        does: "",
        reply: (data) => ({
          data,
          next: data.status === "todo" ? [move("runs", "start", { projectId: data.projectId, specs: [data.id] })] : [],
        }),
      }),
      update: act("updateSpec", { does: "" }),
      quick: act("quickSpec", { does: "A model reads the code and saves a spec", reply: writingReply }),
      contract: act("writeContract", { does: "A model adds names, shapes and files", reply: writingReply }),
      split: act("splitSpec", { does: "Into ordered children", reply: writingReply }),
      undo_split: act("undoSplit", { does: "" }),
      addenda: act("listAddenda", { does: "" }),
      add_addendum: act("addAddendum"),
      update_addendum: act("updateAddendum", { does: "" }),
    },
  },
  rails: {
    about: "Lanes. A rail runs its specs in turn, as one delivery.",
    actions: {
      list: act("listRails", { does: "" }),
      create: act("createRail", { does: "" }),
      rename: act("setRailName", { does: "" }),
      set_specs: act("setRailSpecs", { does: "" }),
      set_provider: act("setRailProvider", { does: "" }),
      set_profile: act("setRailProfile", { does: "" }),
      launch: act("launchRail", {
        does: "",
        reply: (data) => ({ data, next: [waitFor({ deliveryId: data.deliveryId })] }),
      }),
      stop: act("stopRail"),
      delete: act("deleteRail", { does: "" }),
    },
  },
  runs: {
    about: "Agents at work on specs, each in a git worktree. Starting answers at once: then use wait.",
    actions: {
      start: act("startRuns", { does: "Run specs (numbers), each with its own delivery", reply: runsReply }),
      list: act("listRuns", {
        does: "",
        defaults: few,
        reply: ({ runs, nextBefore }) => ({ data: { runs: runs.map(runRow), nextBefore } }),
      }),
      get: act("getRun", { does: "", reply: runReply }),
      detail: act("getRun", {
        does: "With plan, review, receipts and calls",
        reply: (data) => ({ data, next: runMoves(data) }),
      }),
      diagnose: act("diagnoseRun", {
        does: "Why it stopped, and what to do",
        reply: diagnosisReply,
      }),
      evidence: act("readEvidence", { does: "Attempts, calls and checks; with id, the output of one" }),
      log: act("pageLog", { does: "Its last entries", defaults: () => ({ limit: 40 }) }),
      plan_resume: act("planResume", {
        does: "What a resume would redo and pay for",
        input: inputOf(act("resumeRun")),
      }),
      resume: act("resumeRun", { does: "Let a stopped run go on, or answer its question", reply: runReply }),
      steer: act("sendMessage", { does: "Tell its agent something" }),
      messages: act("getSteering", { does: "Whether those arrived" }),
      cancel: act("cancelRun", { does: "Its work is kept", reply: runReply }),
      settle: act("settleRun", { does: "Finish the delivery of a run that succeeded", reply: deliveryReply }),
      dismiss: act("dismissRun", { does: "Leave it out of lists", reply: runReply }),
    },
  },
  autopilot: {
    about: "Runs a label's specs, or all, in the order of their prerequisites.",
    actions: {
      start: act("startAutopilot", { does: "Each delivery waits for the user" }),
      list: act("listAutopilots", { does: "" }),
      report: act("getAutopilot", { does: "" }),
      pause: act("pauseAutopilot", { does: "" }),
      cancel: act("cancelAutopilot", { does: "" }),
    },
  },
  recovery: {
    about: "Look into and mend the worktree of a stopped run, with no model and no shell. Then resume it.",
    actions: {
      inspect: recover("inspect", "Its state, and its checks' ids"),
      list_files: recover("list_files", ""),
      read_file: recover("read_file", "Gives the hash that patch needs"),
      diff: recover("diff", ""),
      history: recover("history", "Earlier patches and checks"),
      patch: recover("patch", "Replace text that occurs once"),
      check: recover("check", "Run one of the run's own checks"),
    },
  },
  deliveries: {
    about: "What launches have produced.",
    actions: {
      list: act("listDeliveries", {
        does: "",
        defaults: few,
        reply: ({ deliveries, nextBefore }) => ({ data: { deliveries: deliveries.map(deliveryRow), nextBefore } }),
      }),
      get: act("getDelivery", { does: "", reply: deliveryReply }),
      packet: act("getPacket", {
        reply: (packet) => ({
          data: { ...packet, delivery: briefDelivery(packet.delivery) },
          next: packetMoves(packet),
        }),
      }),
      changes: act("listChanges", { does: "The diff, file by file" }),
    },
  },
  decide: {
    about:
      "Act on a delivery; deliveries get names the legal calls. Whatever accepts, pushes, merges or checks out is only a request, which the user confirms in Railyard.",
    actions: {
      ...Object.fromEntries(
        deliveryActions.map((action) => [
          action,
          act("decideDelivery", { does: "", fixed: { action }, reply: deliveryReply }),
        ]),
      ),
      "merge-pr": act("mergePullRequest", { does: "", reply: deliveryReply }),
      checkout: act("checkoutDelivery", { does: "", reply: deliveryReply }),
      revise: act("reviseDelivery", {
        does: "Have an agent make changes, if there is no pull request yet",
        reply: runsReply,
      }),
      update: act("updateDelivery", { does: "Merge the base in and verify again", reply: runsReply }),
      restore: act("restoreDelivery", { does: "Bring discarded work back" }),
    },
  },
  loops: {
    about: "Graphs of steps that runs follow. You can write drafts; only the user publishes one.",
    actions: {
      list: act("listLoops", { does: "" }),
      get: act("getLoop", { does: "" }),
      vocabulary: act("getLoopVocabulary", { does: "" }),
      check: act("checkLoop", { does: "" }),
      create: act("createLoop", { does: "" }),
      save: act("saveLoop", { does: "" }),
      delete: act("deleteLoop", { does: "" }),
    },
  },
  mission: {
    about: "Cards in this chat, on which the user decides.",
    forMissions: true,
    actions: {
      propose_launch: act("proposeLaunch", { does: "" }),
      propose_process: act("proposeProcess", {
        does: "A lasting command, such as a dev server. Its entryId is its processId",
      }),
      process_log: act("readProcessLog", { does: "", defaults: () => ({ limit: 40 }) }),
      stop_process: act("stopProcess", { does: "" }),
    },
  },
  spend: {
    about: "What models have cost. An unknown cost is not zero.",
    actions: {
      report: act("getCost", { does: "Totals, and how budgets stand" }),
      calls: act("listCalls", { does: "The ledger, oldest first", defaults: few }),
    },
  },
};

/** The tools and actions that a mission's assistant, or any other agent, is offered. */
export const groupsFor = (inMission: boolean) =>
  new Map(
    Object.entries(groups)
      .filter(([, { forMissions }]) => inMission || !forMissions)
      .map(([name, { about, actions }]) => {
        const offered = Object.entries(actions).filter(([, one]) => inMission || one.operation.onlyFor !== "missions");
        return [name, { about, actions: new Map(offered) }];
      }),
  );

export function findGroup(tool: string, inMission: boolean) {
  const offered = groupsFor(inMission);
  const group = offered.get(tool);
  if (group) return group;
  throw refuse("not_found", `There is no such tool with actions. Choose from: ${[...offered.keys()].join(", ")}.`);
}

export function findAction(tool: string, action: unknown, inMission: boolean) {
  const { actions } = findGroup(tool, inMission);
  const found = typeof action === "string" && actions.get(action);
  if (found) return found;
  throw refuse("invalid_request", `${tool} needs one of these as its action: ${[...actions.keys()].join(", ")}.`);
}
