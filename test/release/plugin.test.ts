import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { eventually } from "../support/crew.ts";
import { publish } from "../support/loops.ts";
import { receiver } from "../support/receiver.ts";
import { scratch } from "../support/scratch.ts";
import { atTerminal } from "../support/terminal.ts";
import { drive, openRailyard } from "../support/yard.ts";
import { addFirstPlugin, firstRecord, hostOnFirst, stamping, WITH_NPM } from "./first-plugin.ts";
import { FIRST_PLUGIN } from "./releases.ts";

it("has the plugin of version 1 as it was written", () => {
  const hash = createHash("sha256");
  for (const name of readdirSync(FIRST_PLUGIN).toSorted()) hash.update(readFileSync(join(FIRST_PLUGIN, name)));
  expect(hash.digest("hex")).toBe("767ffb295efe78d2950856d68870dfaec4a1fecd84655f28cbf08b6f9912c20b");
});

it("takes an issue to a merged pull request through every extension point of version 1", async () => {
  const box = scratch({ ...WITH_NPM, env: { ...WITH_NPM.env, FIRST_KEY: "a key", MORE: " and more" } });
  const repo = box.repository();
  const remote = hostOnFirst(box, repo);
  const installing = await openRailyard(box);
  await addFirstPlugin(installing, box, { schedules: true });
  // A scheduler takes over at the next start.
  await installing.close();
  const errors = [];
  const railyard = await openRailyard(box, { adapters: { logger: { error: (...said) => errors.push(said) } } });
  const { projectId, run, address, logged } = await drive(railyard, repo);
  expect(await railyard.checkProvider({ providerId: "first" })).toMatchObject({ version: "1.0", billing: "api" });

  const bell = await receiver();
  bell.answer = () => [200, {}, '{ "heard": "rung" }'];
  const connect = (word) => railyard.addConnection({ kind: "first-bell", config: { word, url: bell.url } });
  await expect(connect("wrong")).rejects.toThrow("Give another");
  const { connectionId } = await connect("please");
  expect((await railyard.testConnection({ connectionId })).message).toBe("Its word has 6 letters.");
  await railyard.addConnection({ projectId, kind: "first-issues", config: {} });
  await railyard.syncTracker({ projectId });

  const loopId = await publish(railyard, stamping);
  const done = await run({ specs: [1], loopId, provider: "first", model: "latest", providerOptions: { also: "MORE" } });
  expect(done).toMatchObject({ status: "succeeded", cost: { kind: "estimated", usd: 0.002 } });
  expect(JSON.parse(repo.git("show", `${done.commit}:stamp.json`))).toEqual({
    title: "Take notes",
    last: "done",
    files: ["notes.txt"],
    text: "developer by first-1 with a key and more\n",
    output: "hello",
  });
  expect([await logged(done, /note\./), await logged(done, /^Stamped/)]).toEqual(["Wrote a note.", "Stamped."]);
  expect(firstRecord(box).delivered).toEqual(done.steps.map(({ stepId }) => stepId));
  await eventually(async () => (await railyard.listOutbox({ connectionId })).messages[0]?.state).toBe("sent");
  expect(bell.requests).toMatchObject([{ json: { title: "Take notes", isRepeat: false, word: "please" } }]);

  await atTerminal(railyard, await railyard.takeOverRun(address(done))).sees(/In first-session/);
  await railyard.handBackRun({ ...address(done), stop: true });

  const { deliveryId } = done;
  const decide = (action, expectedDecision) =>
    railyard.decideDelivery({ projectId, prDeliveryId: deliveryId, action, expectedDecision });
  await decide("create-pr", "on_review");
  await decide("publish", "pr_draft");
  expect((await railyard.mergePullRequest({ projectId, deliveryId })).decision).toBe("merged");
  expect(remote.git("rev-parse", "main")).toBe(done.commit);
  await eventually(() => firstRecord(box).issues[0]).toMatchObject({ status: "done", comments: expect.any(Array) });

  const files = [{ path: "list.first", content: btoa(JSON.stringify(["# Pay by card\n\nAt the till."])) }];
  expect((await railyard.importSpecs({ projectId, files })).specs).toMatchObject([{ id: 2, priority: "high" }]);
  expect((await railyard.createSpecIssue({ projectId, specId: 2 })).issue.key).toBe("FIRST-2");
  await railyard.updateSpec({ projectId, specId: 2, title: "Pay in cash" });
  await eventually(() => firstRecord(box).issues[1].title).toBe("Pay in cash");
  expect((await railyard.exportSpecs({ projectId, format: "first" })).files).toEqual([
    { name: "specs.csv", text: "1,Take notes\r\n2,Pay in cash\r\n" },
  ]);
  expect(errors).toEqual([]);
});
