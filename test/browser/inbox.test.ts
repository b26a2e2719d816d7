import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { PHONE } from "../support/browser.ts";
import { done, plan, script } from "../support/replies.ts";
import { web } from "../support/web.ts";

it("notifies of a question, and takes an answer, a higher limit and an approval on a phone", async () => {
  const { browser, page, you, start, configure, settled } = await web({
    browser: { viewport: PHONE, permissions: ["notifications"] },
  });
  // Playwright keeps every page focused, and a headless browser shows no notification to look at.
  await browser.context.addInitScript(() => {
    document.hasFocus = () => false;
    window.Notification = new Proxy(Notification, {
      construct: (Real, given) => (window.notified = new Real(...given)),
    });
  });
  await page.reload();
  await you.button("Turn on notifications").click();
  await you.button("Turn off notifications").waitFor();

  await configure({ approvalBeforeArchive: true });
  const unsure = { reply: plan({ confidence: "low", question: "In which language?" }) };
  const run = await start({
    script: script({ architect: [unsure, unsure, { reply: plan(), costUsd: 2 }] }),
    maxCostUsd: 1,
  });
  await page.waitForFunction(() => window.notified?.body === "Add a greeting" && document.title.startsWith("(1)"));
  await page.evaluate(() => window.notified.dispatchEvent(new Event("click")));
  await you.field("Your answer").fill("Welsh");
  await you.button("Send answer").click();
  await you.sees("You said");

  await you.button("Open the menu").click();
  await you
    .dialog()
    .link(/^Inbox/)
    .click();
  await you.link(/^Raise the limit/).click();
  await you.button("Raise the limit…").click();
  await you.dialog().sees("Paid");
  await you.dialog().button("Resume").click();
  await you.link("Read the changes").click();
  await you.region("hello.txt").sees("hello");
  await you.button("Approve").click();
  await you.link("Review").waitFor();
  expect(await settled(run)).toMatchObject({ status: "succeeded", maxCostUsd: 4 });
});

it("diagnoses a failure, patches a file, runs its check and resumes without an agent", async () => {
  const { page, you, run, configure, settled } = await web();
  await configure({ maxAttempts: 1 });
  const wrong = [{ files: { "src/word.txt": "one\r\ntwo\r\nwrong\r\n" }, reply: done() }];
  const failed = await run({
    script: script({ developer: wrong, fixer: wrong }),
    loopId: "freestyle",
    checks: ["grep right src/word.txt || { echo No luck; false; }"],
  });
  await you.link(/^Diagnose/).click();
  await you.sees("Cause: the code");
  await you.button("src").click();
  await you.button("word.txt").click();
  await you.field("Content of src/word.txt").fill("one\ntwo\nright\n");
  await you.field("Why").fill("A typo");
  await you.button("Apply the patch").click();
  await page.getByRole("button", { name: /^Run grep/ }).click();
  await page.getByRole("group", { name: "Repairs so far" }).getByText("Passed", { exact: true }).waitFor();

  await you.button("Resume…").click();
  await you.dialog().sees("Verify");
  await you.dialog().button("Resume").click();
  await you.link("Review").waitFor();
  expect((await settled(failed)).calls).toHaveLength(failed.calls.length);

  await page.goto(paths.run(failed, "checks"));
  await you.sees("The delivered tree");
  await you.button("Whole output").filter({ visible: true }).first().click();
  await you.dialog().sees("No luck");
});

it("delivers over an old failure when told to, and labels the result", async () => {
  const { page, you, run } = await web();
  await page.goto(paths.run(await run({ agent: "touch a", checks: ["echo as ever; false"] })));
  await you.button("Deliver anyway…").click();
  await you.dialog().sees("fails on the base in the same way");
  await you.dialog().button("Deliver anyway").click();
  await you.link("Review").click();
  await you.sees("A person chose to deliver it all the same.");
  expect(await page.getByText("Verified", { exact: true }).count()).toBe(0);
});
