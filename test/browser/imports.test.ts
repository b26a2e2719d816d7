import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { JIRA, specrails } from "../support/backlogs.ts";
import { cliIn } from "../support/cli.ts";
import { writeFiles } from "../support/scratch.ts";
import { web } from "../support/web.ts";

it("previews and imports in the browser, and carries the backlog on with the command line", async () => {
  const { box, repo, browser, page, you, api, projectId } = await web();
  const store = "theirs/workspace/.specrails/local-tickets.json";
  writeFiles(box.root, {
    "Jira.csv": JIRA,
    "bad.csv": "Title\na,b",
    [store]: specrails(),
    "theirs/attachments/1/f1.txt": "a flow",
  });
  async function choose(button, path) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), you.button(button).click()]);
    await chooser.setFiles(box.file(path));
  }
  await page.goto(paths.board(projectId));
  await you.link("Import a backlog").click();
  browser.tolerate(/400.*imports/);
  await choose("Choose files", "bad.csv");
  await you.sees("Row 2 of bad.csv has 2 cells");
  await choose("Choose a folder", "theirs");
  await you.sees("5 new specs, read as specrails");
  expect(await page.getByRole("region", { name: "Notes" }).textContent()).not.toContain("flow.txt");

  await choose("Choose files", "Jira.csv");
  await you.sees("It has no title.");
  await page.getByLabel("Priority “P2”").selectOption("High");
  await page.getByText("A guess").waitFor({ state: "detached" });
  expect((await api.listSpecs({ projectId })).specs).toEqual([]);
  await you.button("Import 5 specs").click();
  await you.sees("Imported 5 specs from CSV");
  expect(await api.getSpec({ projectId, specId: 3 })).toMatchObject({ priority: "high", prerequisites: [4, 2] });
  const [download] = await Promise.all([page.waitForEvent("download"), you.button("Export CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("4,'=SUM totals are wrong,done");
  await page.goto(paths.spec(projectId, 2));
  await page.getByText("Imported from Jira.csv").click();
  await you.sees("Sam Lee");

  await page.close();

  const cli = cliIn(box, box.root);
  const imported = await cli(["import", store, "--repo", repo.path, "--json"]);
  expect([imported.code, JSON.parse(imported.stdout)]).toMatchObject([
    0,
    { imported: 5, dryRun: false, missingFiles: [] },
  ]);
  expect((await api.listAttachments({ projectId })).attachments).toMatchObject([{ name: "flow.txt", bytes: 6 }]);
  expect((await cli(["export", "out", "--repo", repo.path])).stdout).toBe("Exported 10 specs to out.\n");
  expect((await cli(["export", "out", "--repo", repo.path])).stderr).toContain("out exists already");
  expect((await cli(["import", "out", "--dry-run", "--repo", repo.path])).stdout).toContain(
    "Would import 0 specs from Markdown. 10 are in the backlog already.",
  );
});
