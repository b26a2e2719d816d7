import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults } from "../support/browser.ts";
import { web } from "../support/web.ts";

it("starts an autopilot, follows its stack, reports and retries a failure, and leaves a stack to update", async () => {
  const { box, page, you, api, projectId } = await web();
  const command = `eval "$(sed -n 's/^RUN: //p' | head -1)"`;
  await api.updateSettings({
    changes: { provider: "command", "providers.command.command": command, loop: "freestyle", checks: ["true"] },
  });
  const add = (title, run, prerequisites = []) =>
    api.createSpec({ projectId, title, description: `RUN: ${run}`, prerequisites });
  await add("Schema", "touch schema");
  await add("Cart", "touch cart", [1]);
  await add("Tax", `test -f ~/key || { echo The key is missing >&2; exit 3; }; ${box.gate().wait}`);
  await add("Checkout", "touch checkout", [2, 3]);

  await page.goto(paths.autopilot(projectId));
  await you.region("Dependencies").sees("Needs #2, #3");
  await you.button("Start on 4 specs").click();
  await you.sees("Nothing more can go on without you");
  await you.region("Dependencies").sees("Stacked on #1");
  expect(await page.locator(".spec-drawing .spec-edge.stacked").count()).toBe(1);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("/");
  await page.keyboard.type("#1");
  await you
    .region("Dependencies")
    .link(/Checkout/)
    .waitFor({ state: "detached" });
  await page.keyboard.press("Tab");
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Cart" }).first().waitFor();

  await you.link(/^Inbox/).click();
  await you.link("Autopilot: The whole backlog").click();
  await you.region("Failed").sees("The key is missing");
  await you.region("Failed").sees("Holds up #4.");
  await you.region("Waits for you").link("Review: Cart").waitFor();

  box.at(box.env.HOME).write({ key: "" });
  await you.button("Pause").click();
  await you.button("Resume…").click();
  await you.field("Retry what failed").check();
  await you.dialog().button("Resume").click();
  await you.region("Running").sees("Tax");
  await you.button("Cancel…").click();
  await you.field("Also stop its runs").check();
  await you.dialog().button("Cancel the autopilot").click();
  await you.sees("It has ended");
  await page.getByRole("region", { name: "Running" }).waitFor({ state: "detached" });

  const [{ autopilotId }] = (await api.listAutopilots({ projectId })).autopilots;
  const [{ deliveryId: prDeliveryId }] = (await api.getAutopilot({ projectId, autopilotId })).specs;
  await api.decideDelivery({ projectId, prDeliveryId, action: "merge-local", expectedDecision: "on_review" });
  await you.region("Merged").sees("Schema");
  await you.link("New autopilot").click();
  await you.field("Past autopilots").selectOption(autopilotId);
  await you.link("Review: Cart").click();
  await you.sees("needs an update");
  await you.button("Update from the base").click();
  await you
    .dialog()
    .button(/^Update/)
    .click();
  await you.sees("It made a verified commit");
  await you.link("Review").click();
  await you.sees(/into main$/);
});
