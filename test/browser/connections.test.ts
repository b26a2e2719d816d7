import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults } from "../support/browser.ts";
import { receiver } from "../support/receiver.ts";
import { web } from "../support/web.ts";

it("connects a webhook, shows what it was sent but never its address, and saves a bug report", async () => {
  const [{ browser, page, you, start, projectId }, service] = [await web(), await receiver()];
  browser.tolerate(/400.*api\/connections/);
  await page.goto(paths.settings("connections", projectId));
  await you.button("Add a connection").click();
  await you.field("Service").selectOption("webhook");
  await you.field("url").fill(`${service.url}/T0KEN`);
  await you.dialog().button("Connect").click();
  await you.dialog().sees("If that is meant, set allowPrivate");
  expect(await accessibilityFaults(page)).toEqual([]);
  await you.field("allowPrivate").selectOption("true");
  await you.dialog().button("Connect").click();
  await you.button("Test").click();
  await you.sees("answered 200");

  service.answer = () => [410];
  await start({ agent: "exit 1", specs: ["Give up"] });
  await you.button("Drop").click();
  await you.dialog().sees("Drop 1 message?");
  await you.dialog().button("Drop").click();
  await page.getByText("1 message set aside").waitFor({ state: "detached" });
  await start({ agent: "exit 1", specs: ["Fail"] });
  await you.sees("1 message set aside");
  service.answer = () => [200];
  await you.button("Send now").click();
  await you.button("Log").click();
  await you.dialog().sees("answered 410");
  await you.dialog().sees("Sent");
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.content()).not.toContain("T0KEN");

  await page.goto(paths.settings("general"));
  await you.button("Make a bug report").click();
  await you.dialog().sees("server.json");
  const saved = page.waitForEvent("download");
  await you.button("Save the archive").click();
  expect((await saved).suggestedFilename()).toMatch(/^railyard-\d+\.zip$/);
});
