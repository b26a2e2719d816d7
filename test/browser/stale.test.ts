import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { done, review, script } from "../support/replies.ts";
import { web } from "../support/web.ts";

it("shows the code that an approval is for, after an objection has changed it", async () => {
  const { page, you, run, configure } = await web();
  await configure({ approvalBeforeArchive: true });
  const waiting = await run({
    script: script({
      fixer: [{ files: { "extra.txt": "more\n" }, reply: done() }],
      reviewer: [{ reply: review() }, { reply: review() }],
    }),
  });
  await page.goto(paths.run(waiting, "changes"));
  await you.region("hello.txt").sees("hello");
  await page.getByRole("textbox").fill("Add more");
  await page.keyboard.press("Control+Enter");
  await you.region("extra.txt").sees("more");
});

it("drops a question when its page is left, and says what accepting would pass over", async () => {
  const { page, you, run } = await web();
  const made = await run({ agent: "echo one >a.txt", checks: null });
  await page.goto(paths.board(made.projectId));
  await you.region("Rail 0").sees("Unverified");
  await you.link("Review").click();
  await you.button("Comment on line 1").click();
  await you.field("Comment").fill("Why one?");
  await you.button("Add comment").click();
  await you.button("Accept").click();
  await you.dialog().sees("nothing was verified");
  await you.dialog().sees("1 line comment of yours will not be sent.");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

it("does not move an unsent comment to the line that has taken its number", async () => {
  const { page, you, api, run, settled } = await web();
  const made = await run({ agent: "cat >$TMPDIR/prompt; echo line$(cat a.txt | wc -l) | cat - a.txt >b; mv b a.txt" });
  await page.goto(paths.delivery(made));
  await you.button("Comment on line 1").click();
  await you.field("Comment").fill("Rename this");
  await you.button("Add comment").click();
  const revision = await api.reviseDelivery({ projectId: made.projectId, deliveryId: made.deliveryId, note: "Again" });
  await settled(revision.runs[0]);

  await page.goto(paths.delivery(revision.runs[0]));
  await you.region("a.txt").sees("line1");
  expect(await page.locator(".comment").count()).toBe(0);
  await page.keyboard.press("r");
  await you.dialog().sees("Rename this");
  const sent = page.waitForRequest((request) => request.method() === "POST");
  await you.dialog().button("Start the revision").click();
  expect((await sent).postDataJSON().comments[0].body).toContain("that line was `line0`");
});

it("keeps unsaved settings across tabs, and loads a log that was opened while the server was away", async () => {
  const { browser, server, page, you, run } = await web();
  const made = await run({ agent: "echo said-so; echo x >file" });
  await page.goto(paths.settings("budgets", made.projectId));
  await you.field("Dollars a day").fill("7");
  await you.link("Checks").click();
  await you.link("Budgets").click();
  expect(await you.field("Dollars a day").inputValue()).toBe("7");

  browser.tolerate(/ERR_CONNECTION_(REFUSED|RESET)|ERR_INCOMPLETE_CHUNKED_ENCODING|ERR_EMPTY_RESPONSE/);
  await page.goto(paths.run(made));
  await you.sees("It made a verified commit");
  await server.kill();
  await you.sees("Reconnecting");
  await you.link("Log").click();
  await you.sees("does not answer");
  await server.start();
  await page.getByRole("log").getByText("said-so", { exact: true }).first().waitFor();
});
