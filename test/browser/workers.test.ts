import { join } from "node:path";
import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults } from "../support/browser.ts";
import { workerProcess } from "../support/worker-process.ts";
import { web } from "../support/web.ts";

it("adds a worker, shows its run, drains it and removes it", async () => {
  const { box, api, page, you, start, logged, settled } = await web();
  await page.goto(paths.settings("workers"));
  await you.button("Add a worker").click();
  await you.field("Name").fill("attic");
  await you.dialog().button("Create its token").click();
  const [, token, url] = /TOKEN=(\S+)\s+railyard worker (\S+)/.exec(
    await page.getByRole("dialog").locator("pre").innerText(),
  );
  await page.keyboard.press("Escape");
  await you.sees("Not joined yet");

  const worker = workerProcess({ url, token, flags: ["--slots", "2", "--label", "linux"] });
  await you.sees("Online");
  expect((await api.checkSystem()).findings).toEqual(
    expect.arrayContaining([
      { subject: "worker attic", level: "ok", message: "online, 2 slots, no sandbox" },
      { subject: "claude", level: "problem", message: expect.stringContaining("attic lacks the provider claude") },
    ]),
  );
  const gate = box.gate();
  const run = await start({ agent: `echo Working; ${gate.wait}; echo hello >a` });
  await logged(run, /^Working/);
  await you.sees("1 of 2 slots taken");
  await you.button("Drain attic").click();
  await you.sees("Draining");
  expect(await accessibilityFaults(page)).toEqual([]);

  await you.link("Running Add a greeting").click();
  await you.link("Worker attic").waitFor();
  expect(await you.button("Take over").count()).toBe(0);
  await gate.open();
  expect((await settled(run)).worktree).toBe(join(worker.box.env.RAILYARD_HOME, "worktrees", run.runId));

  await you.link("Worker attic").click();
  await you.sees("Drained");
  await you.button("Remove attic").click();
  await you.dialog().button("Remove").click();
  await you.sees("No workers");
  expect(await worker.finished).toMatchObject({ code: 1, stderr: expect.stringContaining("has been removed") });
});
