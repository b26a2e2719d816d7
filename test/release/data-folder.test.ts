import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { systemClock } from "../../packages/adapters-host/src/index.ts";
import { sqliteStore } from "../../packages/adapters-sqlite/src/index.ts";
import { eventually } from "../support/crew.ts";
import { scratch } from "../support/scratch.ts";
import { drive, openRailyard, roles } from "../support/yard.ts";
import { lostFrom } from "./answers.ts";
import { unpack, withDatabase } from "./archive.ts";
import { assistantPlugin } from "./assistant.ts";
import { firstRecord } from "./first-plugin.ts";
import { frozenFile, releases } from "./releases.ts";

function machineOf(release) {
  const box = scratch();
  unpack(readFileSync(frozenFile(release, "data-folder.zip")), box.root);
  box.at(box.root).write({ "home/go": "" });
  return { box, ...JSON.parse(readFileSync(box.file("contents.json"), "utf8")) };
}

/** An hour after the folder was filled, so that nothing in it has grown old, whenever the test runs. */
async function reopen({ box, madeAt }) {
  const behindMs = Date.now() - Date.parse(madeAt) - 3_600_000;
  const clock = { ...systemClock, now: () => new Date(Date.now() - behindMs).toISOString() };
  const errors = [];
  const logger = { error: (...said) => errors.push(said) };
  return { railyard: await openRailyard(box, { plugins: [assistantPlugin], adapters: { clock, logger } }), errors };
}

describe.each(releases)("the data folder of %s", (release) => {
  it("opens whole, and all its work goes on", async () => {
    const machine = machineOf(release);
    const { box, answers, runs, secrets, connectionId, mission } = machine;
    const { railyard, errors } = await reopen(machine);
    expect(await lostFrom(railyard, answers)).toEqual([]);

    const over = (token) => connect({ url: "http://localhost", token, fetch: railyard.fetch });
    expect((await over(secrets.owner).testConnection({ connectionId })).message).toBe("Its word has 6 letters.");
    const { constants } = await over(secrets.reader).getLoopVocabulary();
    expect(constants).toContainEqual({ name: "HOUSE_STYLE", value: "Prices are whole cents.", fixed: false });
    expect((await railyard.listWorkers()).workers).toMatchObject([{ name: "north", state: "invited" }]);

    const [shopRepo, siteRepo] = ["shop", "site"].map((name) => box.at(box.file(name)));
    const [shop, site] = [await drive(railyard, shopRepo), await drive(railyard, siteRepo)];
    const { projectId } = shop;
    const isVerified = (repo, run) => run.status === "succeeded" && repo.treeOf(run.commit) === run.verifiedTree;
    for (const run of [runs.running, runs.queued]) expect(isVerified(siteRepo, await site.settled(run))).toBe(true);

    const before = await railyard.getRun(runs.approving);
    const approved = await shop.resume(runs.approving, { approve: true });
    expect(approved.calls).toEqual(before.calls);
    const asked = roles(await railyard.getRun(runs.asking));
    const answered = await shop.resume(runs.asking, { answer: "In Dutch" });
    expect(roles(answered)).toEqual([...asked, "architect", "developer", "reviewer"]);
    box.at((await railyard.getRun(runs.failed)).worktree).write({ "answer.txt": "right\n" });
    const [mended, taken] = [await shop.resume(runs.failed), await shop.resume(runs.cancelled)];
    expect([approved, answered, mended, taken].map((run) => isVerified(shopRepo, run))).toEqual([
      true,
      true,
      true,
      true,
    ]);

    const deliveryOf = async (run) => ({ projectId, deliveryId: (await railyard.getRun(run)).deliveryId });
    async function decide(run, action, expectedDecision) {
      const { deliveryId: prDeliveryId } = await deliveryOf(run);
      return (await railyard.decideDelivery({ projectId, prDeliveryId, action, expectedDecision })).decision;
    }
    const { proof } = await railyard.getPacket(await deliveryOf(runs.undecided));
    expect(proof["app-verified"].files).toMatchObject([{ path: "hello.txt" }]);
    expect(await decide(runs.undecided, "merge-local", "on_review")).toBe("merged");
    expect(await decide(runs.proposed, "publish", "pr_draft")).toBe("pr_ready");
    const { delivery } = await railyard.restoreDelivery(await deliveryOf(runs.discarded));
    expect(shopRepo.git("show", `${delivery.head.commit}:colour.txt`)).toBe("red");

    await railyard.sayToMission({ ...mission, text: "And now?" });
    const turns = async () => (await railyard.getMission(mission)).entries.filter(({ kind }) => kind === "turn");
    await eventually(turns).toMatchObject([{ state: "completed" }, { state: "completed" }]);
    await eventually(() => firstRecord(box).told).toEqual(expect.arrayContaining(["Take notes", "Translate"]));
    expect(errors).toEqual([]);
  });

  // An edit to a released migration reaches only new databases.
  it("comes to the same tables and indexes as a new one", () => {
    const [released, fresh] = [machineOf(release).box, scratch()].map(({ root, file }) => {
      mkdirSync(file("data"), { recursive: true });
      sqliteStore(file("data/railyard.db")).close();
      return withDatabase(root, (query) => query("SELECT name, sql FROM data.sqlite_schema ORDER BY name"));
    });
    expect(released).toEqual(fresh);
  });
});

it("notices what a data folder has lost", async () => {
  const machine = machineOf(releases[0]);
  const { box, answers, runs } = machine;
  for (const name of readdirSync(box.file("data/attachments"))) rmSync(box.file(`data/attachments/${name}`));
  rmSync(box.file(`data/runs/${runs.failed.runId}/log.jsonl`));
  withDatabase(box.root, (query) => {
    query("DELETE FROM data.addenda");
    query("UPDATE data.calls SET micro_usd = 0");
  });
  const lost = await lostFrom((await reopen(machine)).railyard, answers);
  for (const sign of [
    /^getAttachment/,
    /^readLog had \d+, and has 0/,
    /^listAddenda.* has 0/,
    /microUsd was 250000, and is 0/,
  ])
    expect(lost).toContainEqual(expect.stringMatching(sign));
});
