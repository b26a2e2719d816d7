import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { web } from "../support/web.ts";
import { writingScript } from "../support/writing.ts";

it("writes a quick spec across a reload, edits it as a diff, splits it and undoes that", async () => {
  const { box, api, browser, page, you, projectId, configure } = await web();
  browser.tolerate(/400.*attachments|409.*unsplit/);
  const gate = box.gate();
  const slow = [{ ...writingScript["spec-writer"][0], shell: gate.wait }];
  await configure({ provider: "scripted", "providers.scripted.script": { ...writingScript, "spec-writer": slow } });

  await page.goto(paths.spec(projectId, "new"));
  await you.field("Title").fill("Improve carts");
  await you.region("Advice").sees("no acceptance criteria");
  await you.link("Quick").click();
  await you.field("Your idea").fill("Keep carts");
  const file = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from("<p>30 days") });
  await page.locator("input[type=file]").setInputFiles([file("notes.txt"), file("shot.png")]);
  await you.sees("shot.png does not hold what a .png file does");
  await you.field("Keep it as a draft").check();
  await you.button("Write the spec").click();
  await you.button("Stop").waitFor();
  await page.reload();
  await you.button("Stop").waitFor();
  await gate.open();
  await you.link("Open #1").click();

  await you.region("Advice").sees("Restoring is fast");
  const [saved] = await Promise.all([page.waitForEvent("download"), you.button("Download notes.txt").click()]);
  expect(readFileSync(await saved.path(), "utf8")).toBe("<p>30 days");
  await you.field("What should change?").fill("Only for 30 days");
  await you.button("Propose an edit").click();
  await page.locator("[data-kind=added]").getByText("Restoring takes under 200 ms").waitFor();
  await you.button("Apply").click();
  await page.getByRole("heading", { name: "Save a cart for 30 days", exact: true }).waitFor();
  await you.button("Make it ready").click();
  await you.button("Run now").waitFor();

  await you.button("Split").click();
  await you.button("Split the spec").click();
  await you.region("Split into").sees("Needs #2");
  expect(await you.button("Run now").count()).toBe(0);
  await api.updateSpec({ projectId, specId: 3, title: "Mine" });
  await you.button("Undo the split").click();
  await you.dialog().button("Undo the split").click();
  await you.dialog().button("Keep them, and undo").click();
  await you.button("Run now").waitFor();
  const { specs } = await api.listSpecs({ projectId });
  expect(specs.map(({ status }) => status)).toEqual(["todo", "cancelled", "todo", "cancelled"]);
});
