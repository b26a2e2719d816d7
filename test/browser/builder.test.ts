import { expect, it } from "vitest";
import { accessibilityFaults, browserFor, builtServer, user } from "../support/browser.ts";
import { builderScript } from "../support/builder.ts";
import { done, review, script } from "../support/replies.ts";
import { scratch } from "../support/scratch.ts";

const scaffold = {
  "railyard.yaml": "checks: touch ~/checked && sh test.sh\n",
  "test.sh": "test -f BLUEPRINT.md\n",
};
const acceptance = [1, 2, 3, 4, 5, 6].map((number) => ({
  criterionId: `AC${number}`,
  status: "met",
  evidence: "test.sh",
}));
const building = script({
  developer: [
    { ifPrompt: "# Set up the package", files: scaffold, reply: done() },
    { shell: "touch $(mktemp feature-XXXXXX)", reply: done() },
  ],
  reviewer: [{ reply: review({ acceptance }) }],
});

it("goes from an idea to a blueprint, a new repository and a merged first milestone", async () => {
  const box = scratch();
  const server = await builtServer(box);
  await server.api.updateSettings({ changes: { "providers.scripted.script": { ...builderScript, ...building } } });
  const browser = await browserFor(server);
  browser.tolerate(/409.*blueprints.*project/);
  const page = await browser.signIn();
  const you = user(page);

  await you.link("Describe your idea").click();
  await you.field("What do you want to build?").fill("Track what I spend");
  await you.field("Provider").selectOption("scripted");
  await you.button("Begin the interview").click();
  await you.button("In a terminal").waitFor();
  await page.reload();
  await you.button("In a terminal").click();
  await you.region("Blueprint").sees("People who live in a terminal");
  await you.button("Approve, and write the specs").click();
  await you.field("Folder").fill(box.env.HOME);
  await page.getByText("Sum up a month", { exact: true }).first().click();
  await you.region("Specs of M1").sees("A test shows the sum of ledger 6");
  await you.button("Create the project").click();
  await you.sees("is not empty");
  expect(await accessibilityFaults(page)).toEqual([]);
  await you.field("Folder").fill(box.file("tally"));
  await you.button("Create the project").click();

  await you.region("M1").sees("0 of 5 done");
  expect(await accessibilityFaults(page)).toEqual([]);
  await you.link("Run M1").click();
  await you.field("Accept automatically").check();
  await you.button("Start on 5 specs").click();
  await you.sees("Nothing more can go on without you");
  await page.getByText("Report", { exact: true }).click();
  await you.region("Held").sees("Test the whole journey");
  await you.region("Waits for you").link("Review: Set up the package").click();
  await you.region("Checks to adopt").sees("touch ~/checked && sh test.sh");
  const repo = box.at(box.file("tally"));
  expect(repo.sh("ls ~; git log --format=%s main")).toBe("Add the blueprint");
  expect(await accessibilityFaults(page)).toEqual([]);
  await you.button("Adopt and verify").click();
  await page.getByRole("region", { name: "Checks to adopt" }).waitFor({ state: "detached" });

  await you.link("Autopilot").click();
  await page.getByText("Report", { exact: true }).click();
  for (const least of [1, 2, 3, 4, 5]) await you.sees(new RegExp(`[${least}-5] of 5 specs merged`));
  await you.region("Merged").sees("Test the whole journey");
  await you.link("Milestones").click();
  await you.region("M1").sees("5 of 5 done");
  expect(repo.filesIn("main").filter((name) => name.startsWith("feature-"))).toHaveLength(4);
  const [{ id: projectId }] = (await server.api.listProjects()).projects;
  const { deliveries } = await server.api.listDeliveries({ projectId });
  const merged = deliveries.filter(({ decision }) => decision === "merged");
  expect(merged.map(({ head }) => head.proof)).toEqual(Array(5).fill("verified"));
  await you.button("Plan M2 from the code").click();
  await you.region("M2").sees("0 of 1 done");
});
