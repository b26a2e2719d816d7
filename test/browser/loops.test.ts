import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { user } from "../support/browser.ts";
import { loopOf, shell } from "../support/loops.ts";
import { web } from "../support/web.ts";

it("draws a loop, mends its error, keeps its edits, dry-runs it for nothing, publishes it and runs it", async () => {
  const { api, browser, page, you, repo, projectId, configure, settled } = await web();
  await configure({ provider: "command", "providers.command.command": "cat >said", checks: ["test -s said"] });
  const [dialog, panel, palette] = [you.dialog(), you.region("Step"), you.region("Add a step")];
  const node = (id) => page.getByRole("group", { name: id, exact: true });
  const face = (name) => user(page.getByRole("group", { name: "Drawing of the loop" })).button(name);
  async function draw(from, outcome, to) {
    await node(from).getByTitle(`follows on ${outcome}`).hover();
    await page.mouse.down();
    const { x, y } = await node(to).boundingBox();
    await page.mouse.move(x + 40, y + 20, { steps: 3 });
    await page.mouse.up();
  }

  await you.link("Loops").click();
  await you.button("New loop").click();
  await dialog.field("Name").fill("Say <b>it</b>");
  await dialog.field("Id").fill("say");
  await dialog.button("Create").click();
  await palette.button("AI step").click();
  await draw("start", "ready", "agent");
  await panel.field("Id").fill("speak");
  await panel.field("Prompt").fill("Speak of {{nothing}}");
  await palette.button("Shell").click();
  await panel.field("Command").fill("grep Speak said");
  await draw("speak", "done", "shell");
  await panel.field("On passed go to").selectOption("done");
  await panel.field("On failed go to").selectOption("speak");

  await face("speak AI step 1 problem").waitFor();
  browser.tolerate(/status of 4\d\d .*\/api\/loops\/say/);
  await you.button("Publish").click();
  await dialog.button("Publish").click();
  await dialog.sees("UNKNOWN_TOKEN");
  await dialog.button("Cancel").click();
  await page
    .getByRole("region", { name: "Problems" })
    .getByRole("button", { name: /no such token/ })
    .click();
  await panel.sees("there is no such token");
  await panel.field("Prompt").fill("Speak of ");
  await panel.field("Insert a token into Prompt").selectOption("spec.title");
  await you.sees("No problems");

  await face("shell Shell").press("Delete");
  await face("speak AI step 1 problem").waitFor();
  await you.button("Undo").click();
  await page.reload();
  await you.sees("Unsaved");
  const { definition: saved } = await api.getLoop({ loopId: "say" });
  await api.saveLoop({ loopId: "say", definition: { ...saved, description: "Someone else's" } });
  await you.sees("Another draft of this loop was saved");

  await you.link("Dry run").click();
  await you.region("speak").sees("Speak of An example spec");
  await you.region("shell").sees("grep Speak said");
  expect((await api.listCalls({ projectId })).calls).toEqual([]);
  expect((await api.listRuns({ projectId })).runs).toEqual([]);

  await you.button("Replace it with mine").click();
  await you.button("Publish").click();
  await dialog.button("Publish").click();
  await you.button("Run").click();
  await dialog.sees("Run Say <b>it</b>");
  await dialog.field("What to do").fill("Turnips");
  await dialog.button("Run").click();
  await you.sees("Succeeded");
  const run = await settled((await api.listRuns({ projectId })).runs[0]);
  expect(new URL(page.url()).pathname).toBe(paths.run(run));
  expect(repo.git("show", `${run.commit}:said`)).toContain("Speak of Turnips");

  await api.createLoop({ id: "unfinished", forkOf: "freestyle" });
  await page.goto(paths.settings("runs"));
  const offered = () => you.field("Loop").getByRole("option").allTextContents();
  const builtIn = ["Implement (default)", "Implement", "Freestyle", "Quick OpenSpec"];
  await expect.poll(offered).toEqual([...builtIn, "Say <b>it</b>"]);
  await api.unpublishLoop({ loopId: "say" });
  await expect.poll(offered).toEqual(builtIn);
});

it("imports a loop, gives it a constant, moves a step, runs it without a spec, exports, forks and deletes it", async () => {
  const { api, page, you, configure } = await web();
  await configure({ provider: "command", "providers.command.command": "false", checks: ["test -s said"] });
  const dialog = you.dialog();
  const choose = async (name) => {
    await you.button("More actions").click();
    await page.getByRole("menuitem", { name }).click();
  };
  const file = JSON.stringify({ id: "mine", ...loopOf({ greet: shell("echo {{const:WORD}} >said") }) });

  await you.link("Loops").click();
  await you.link("Constants").click();
  await you.button("New constant").click();
  await dialog.field("Name").fill("WORD");
  await dialog.field("Value").fill("hello");
  await dialog.button("Save").click();
  await you.button("Edit WORD").waitFor();
  await page.getByRole("main").getByRole("link", { name: "Loops" }).click();
  await you.button("Import").click();
  await page.locator("[type=file]").setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(file) });
  await dialog.button("Import").click();

  await you.button("greet Shell").hover();
  await page.mouse.down();
  await page.mouse.move(900, 500, { steps: 3 });
  await page.mouse.up();
  await you.button("Publish").click();
  await dialog.button("Publish").click();
  await you.sees("It can be run now");
  const [start, greet] = (await api.getLoop({ loopId: "mine" })).published.steps;
  expect(greet.at.y - start.at.y).toBeGreaterThan(300);
  const [download] = await Promise.all([page.waitForEvent("download"), choose("Export as YAML")]);
  expect(readFileSync(await download.path(), "utf8")).toBe((await api.exportLoop({ loopId: "mine" })).text);

  await you.button("Run").click();
  await dialog.button("Run").click();
  await you.sees("Succeeded");
  await page.goBack();
  await choose("Fork");
  await dialog.button("Create").click();
  await page.getByRole("heading", { level: 1, name: "Mine copy" }).waitFor();
  await you.link("Loops").first().click();
  await you.button("Actions for Mine").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await dialog.button("Delete").click();
  await you.link("Mine").waitFor({ state: "detached" });
  expect((await api.getLoop({ loopId: "mine-copy" })).status).toBe("draft");
});
