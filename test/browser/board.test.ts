import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { web } from "../support/web.ts";

it("filters, edits, assigns by keyboard, launches all, and shows the live step", async () => {
  const { box, browser, page, you, api, projectId, configure } = await web();
  const gate = box.gate();
  await configure({
    provider: "command",
    loop: "freestyle",
    "providers.command.command": `grep -q Slow && ${gate.wait}; echo x >file`,
  });
  for (const [title, fields] of [
    ["Slow one", { priority: "high" }],
    ["Quick one", { labels: ["ui"] }],
    ["Later one", { description: "Crème brûlée" }],
  ])
    await api.createSpec({ projectId, title, ...fields });

  await page.keyboard.press("g");
  await page.keyboard.press("b");
  await you.field("Label").selectOption("ui");
  await you.sees(/^1 spec$/);
  await page.reload();
  await you.region("Specs").sees("Quick one");
  await you.field("Label").selectOption("");
  await you.field("Search specs").fill("BRÛLÉE");
  await page.getByText("Quick one").waitFor({ state: "detached" });
  await you.link("Later one").click();

  await you.button("Edit").click();
  await you.field("Prerequisites").fill("3");
  await page.reload();
  await you.sees("unsaved edits");
  browser.tolerate(/400.*specs\/3/);
  await you.button("Save").click();
  await you.sees("#3 needs #3");
  await you.field("Prerequisites").fill("#1, 2");
  await api.updateSpec({ projectId, specId: 3, title: "Renamed elsewhere" });
  await you.sees("has been changed since");
  await you.button("Save").click();
  await you.link("To do #2 Quick one").waitFor();
  expect(await api.getSpec({ projectId, specId: 3 })).toMatchObject({
    title: "Renamed elsewhere",
    prerequisites: [1, 2],
  });

  await you.link("Board").click();
  await you.sees("Needs #1, #2");
  for (const key of ["j", "0", "j", "2", "j", "2"]) await page.keyboard.press(key);
  await you.region("Rail 2").sees("2 specs run in turn");
  await page.keyboard.press("x");
  await page.getByText("2 specs run in turn").waitFor({ state: "detached" });
  await you.region("Rail 0").sees("Slow one");
  await page.keyboard.press("Shift+L");
  await you.dialog().sees("Launch 2 rails?");
  await you.dialog().button("Launch all").click();
  await you.region("Rail 0").sees("Writing the code");
  await you.region("Rail 2").sees("Ready for review");
  await you.region("Rail 2").sees("unknown");
  await gate.open();
  await you.region("Rail 0").sees("Ready for review");

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: /Type a command/ }).fill("elsewhere");
  await page.getByRole("option", { name: "#3 Renamed elsewhere" }).waitFor();
  await page.keyboard.press("Enter");
  await page.waitForURL(paths.spec(projectId, 3));
});
