import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults } from "../support/browser.ts";
import { jiraStandIn } from "../support/jira-stand-in.ts";
import { web } from "../support/web.ts";

it("connects Jira, syncs, and shows a spec's issue and what Jira has done to it", async () => {
  const { page, you, api, projectId } = await web();
  const jira = await jiraStandIn({ cloud: true, now: () => new Date().toISOString() });
  jira.add({ title: "Add a greeting", body: "Say hello." });
  await api.createSpec({ projectId, title: "Written before" });
  await page.goto(paths.settings("connections", projectId));
  await you.button("Add a connection").click();
  await you.field("Service").selectOption("jira");
  for (const [name, value] of Object.entries(jira.config())) await you.field(name).fill(value);
  await you.dialog().button("Connect").click();
  await you.sees("1 spec linked");
  jira.edit(1, { status: "done" });
  await you.button("Sync now").click();
  await you.sees("1 changed issue");

  await page.goto(paths.spec(projectId, 2));
  await you.sees("SHOP-1, which was moved to Done");
  expect(await you.link("SHOP-1").getAttribute("href")).toBe(`${jira.url}/browse/SHOP-1`);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.goto(paths.spec(projectId, 1));
  await you.button("Create in Jira").click();
  await you.sees("In step");
  expect(jira.seen(2).title).toBe("Written before");
});
