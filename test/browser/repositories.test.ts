import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults } from "../support/browser.ts";
import { API, CLIENT, IN_CENTS, writing } from "../support/shop-pair.ts";
import { web } from "../support/web.ts";

it("adds a repository, has a spec change both, and shows the delivery of each", async () => {
  const { box, page, you, projectId, run: runToEnd } = await web({ files: API });
  const client = box.repository(CLIENT, { name: "client" });
  await page.goto(paths.settings("project", projectId));
  await you.button("Actions for repo").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await you.field("Name").fill("api");
  await you.dialog().button("Save").click();
  await you.button("Add a repository").click();
  await you.field("Folder of a git repository").fill(client.path);
  await you.dialog().button("Add").click();
  await you.button("Actions for client").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.goto(paths.spec(projectId, "new"));
  await you.field("Title").fill("Price in cents");
  await you.field("client").check();
  await page.getByRole("button", { name: /^Create/ }).click();
  await page.waitForURL(`**${paths.board(projectId)}`);

  const run = await runToEnd({ agent: writing(IN_CENTS.api, IN_CENTS.client), specs: [1], checks: null });
  await page.goto(paths.run(run, "changes"));
  await you.sees("price.mjs");
  await you.button("client").click();
  await you.sees("show.mjs");

  await page.goto(paths.delivery(run));
  await you.sees("price.mjs");
  await you.region("Delivered together").link("client").click();
  await you.sees("show.mjs");
  await you.region("Delivered together").link("api").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});
