import { expect } from "vitest";
import { createRailyard } from "../../dist/index.mjs";
import { chatIn, drafting, outline } from "../support/assistant.ts";
import { eventually } from "../support/crew.ts";
import { publish } from "../support/loops.ts";
import { done, plan, script } from "../support/replies.ts";
import { ended, writingScript } from "../support/writing.ts";
import { drive } from "../support/yard.ts";
import { ask } from "./answers.ts";
import { assistantPlugin } from "./assistant.ts";
import { addFirstPlugin, hostOnFirst, stamping } from "./first-plugin.ts";

const PICTURE = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** An agent that works until the file `go` is in its home. */
const SLOW = '[ -e "$HOME/go" ] || { echo Working; sleep 600; }; echo done >slow.txt';

const CHATS = {
  explorer: [{ text: drafting("When is it due?", { title: "Show the due date", criteria: ["It is shown"] }).say }],
  assistant: [{ text: "The backlog is in good order." }],
};

async function fillBacklog(api, projectId) {
  const { id: attachmentId } = await api.addAttachment({ projectId, name: "till.png", content: PICTURE });
  const { id: specId } = await api.createSpec({
    projectId,
    title: "Pay by card, in € or ¥",
    description: "## Problem\n\nThe till takes only cash.",
    criteria: [{ text: "A card is taken" }],
    labels: ["till"],
    priority: "high",
    prerequisites: [1],
    attachmentIds: [attachmentId],
  });
  await api.addAddendum({ projectId, specId, title: "Also debit cards" });
  await api.createSpec({ projectId, title: "Sell gift cards", status: "draft" });
  await api.importSpecs({ projectId, files: [{ path: "list.first", content: btoa('["Open on Sundays"]') }] });
  const asks = { projectId, provider: "scripted", providerOptions: { script: writingScript } };
  const written = await ended(api, api.quickSpec({ ...asks, idea: "Keep carts" }));
  await ended(api, api.splitSpec({ ...asks, specId: written.specId }));
  await ended(api, api.proposeSpecEdit({ ...asks, specId, instruction: "Make it testable" }));
  await api.createAgent({ projectId, template: "security-reviewer" });
  const roles = { reviewer: { agent: "security-reviewer" } };
  await api.createProfile({ projectId, name: "careful", definition: { roles } });
  await api.addConstant({ name: "HOUSE_STYLE", value: "Prices are whole cents." });
  return { attachmentId, specId };
}

/** Runs that have come to rest, by what became of them. */
async function fillRuns(api, { projectId, run, start, address, logged, settled, configure }) {
  const decide = ({ deliveryId: prDeliveryId }, action) =>
    api.decideDelivery({ projectId, prDeliveryId, action, expectedDecision: "on_review" });
  const paid = (file) => ({ developer: [{ files: { [file]: "hello\n" }, reply: done(), costUsd: 0.25 }] });
  const runs = {};
  runs.proposed = await run({ specs: [1], loopId: await publish(api, stamping), provider: "first" });
  await decide(runs.proposed, "create-pr");
  runs.discarded = await run({ specs: ["Paint it red"], agent: "echo red >colour.txt" });
  await decide(runs.discarded, "discard");
  runs.undecided = await run({ specs: ["Greet"], script: script(paid("hello.txt")), profile: "careful" });
  const checks = ["grep right answer.txt"];
  runs.failed = await run({ specs: ["Answer"], agent: "test -e answer.txt || echo wrong >answer.txt", checks });
  const cancelled = await start({ specs: ["Take long"], agent: `echo half >half.txt; ${SLOW}` });
  await logged(cancelled, /^Working/);
  await api.sendMessage({ ...address(cancelled), text: "Be brief." });
  await api.cancelRun(address(cancelled));
  runs.cancelled = await settled(cancelled);
  const architect = [
    { reply: plan({ confidence: "low", question: "In which language?" }) },
    { ifPrompt: "In Dutch", reply: plan() },
  ];
  runs.asking = await run({ specs: ["Translate"], script: script({ architect }) });
  await configure({ approvalBeforeArchive: true });
  runs.approving = await run({ specs: ["Welcome"], script: script(paid("welcome.txt")) });
  expect([runs.asking.reason, runs.approving.reason]).toEqual(["question", "approval"]);
  return runs;
}

async function questionsAbout(api, projectId, { attachmentId, specId }) {
  const of = (name, input) => [name, { projectId, ...input }];
  const [{ specs }, { runs }, { missions }] = await Promise.all(
    ["listSpecs", "listRuns", "listMissions"].map((name) => api[name]({ projectId })),
  );
  const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
  const days = { from: day(-1), to: day(1) };
  const lists = `getProject getSettings listSpecs listAttachments listRails listRuns listDeliveries listProfiles
    listAgents listMissions listAutopilots listChangedFiles getTracker`;
  return [
    ...lists.split(/\s+/).map((name) => of(name)),
    ...specs.flatMap(({ id }) => ["getSpecOrigin", "getSpecIssue"].map((name) => of(name, { specId: id }))),
    ...runs.flatMap(({ runId }) => ["getRun", "readLog", "getSteering"].map((name) => of(name, { runId }))),
    ...runs.map(({ deliveryId }) => of("getDiff", { deliveryId })),
    ...missions.map(({ id }) => of("getMission", { missionId: id })),
    of("getAttachment", { attachmentId }),
    of("listAddenda", { specId }),
    of("listWritings", { all: true }),
    of("getAgent", { name: "security-reviewer" }),
    of("listCalls", days),
    of("getCost", { ...days, by: "provider" }),
    [...of("events", { after: 0 }), 100],
    ["getLoop", { loopId: "mine" }],
    ["configurePlugin", { pluginId: "first" }],
    ["getSettings", {}],
    ["listProjects", {}],
    ["listTokens", {}],
  ];
}

/**
 * Has the built library fill a machine's data folder, and stops it with one run under way and one queued. Those are in
 * the project `site`, so that all of `shop` stays as it is. Gives what a test needs to know of it.
 */
export async function fill(box) {
  const [shopRepo, siteRepo] = ["shop", "site"].map((name) => box.repository(undefined, { name }));
  for (const repo of [shopRepo, siteRepo]) repo.sh("rm -r .git/hooks/*.sample");
  hostOnFirst(box, shopRepo);
  const api = await createRailyard({ env: box.env, plugins: [assistantPlugin] });
  try {
    await addFirstPlugin(api, box);
    const [shop, site] = [await drive(api, shopRepo), await drive(api, siteRepo)];
    const { projectId } = shop;
    await api.updateSettings({ changes: { "budget.month": 100, timeZone: "Europe/Madrid" } });
    await shop.configure({ provider: "assistant", "providers.assistant.script": CHATS });
    const { connectionId } = await api.addConnection({ kind: "first-bell", config: { word: "please" } });
    await api.addConnection({ projectId, kind: "first-issues", config: {} });
    await api.syncTracker({ projectId });
    const backlog = await fillBacklog(api, projectId);
    const exploration = await chatIn(api, projectId, { explore: {} });
    await exploration.say("Customers pay late");
    await api.saveExploration(exploration.here);
    const mission = await chatIn(api, projectId);
    expect(outline(await mission.say("How does @spec:1 stand?"))).toContain("turn:completed");
    const runs = await fillRuns(api, shop);
    const { railIndex } = await api.createRail({ projectId, name: "Next" });
    await api.assignSpec({ projectId, specId: backlog.specId, railIndex });

    const { secret: reader } = await api.createToken({ name: "reader", tiers: ["read"] });
    await api.createToken({ name: "helper", tiers: ["read", "write"], agent: true });
    await api.addWorker({ name: "north" });

    runs.merged = await site.run({ specs: ["Add a page"], agent: "echo Page >page.txt" });
    const merging = { prDeliveryId: runs.merged.deliveryId, action: "merge-local", expectedDecision: "on_review" };
    await api.decideDelivery({ projectId: site.projectId, ...merging });
    [runs.running, runs.queued] = await site.startAll({ specs: ["Be slow", "Come next"], agent: SLOW, parallel: 1 });
    await site.logged(runs.running, /^Working/);
    await eventually(async () => (await api.listConnections()).connections.map(({ pending }) => pending)).toEqual([
      0, 0,
    ]);
    expect((await api.findRun({ runId: runs.queued.runId })).status).toBe("queued");

    const questions = await questionsAbout(api, projectId, backlog);
    const addresses = Object.entries(runs).map(([name, run]) => [name, { projectId: run.projectId, runId: run.runId }]);
    return {
      madeAt: new Date().toISOString(),
      secrets: { owner: api.token, reader },
      connectionId,
      mission: mission.here,
      runs: Object.fromEntries(addresses),
      answers: await ask(api, [...questions, ["getRun", site.address(runs.merged)]]),
    };
  } finally {
    await api.close();
  }
}
