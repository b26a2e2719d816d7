import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { user } from "../support/browser.ts";
import { loggedOn, web } from "../support/web.ts";

const lines = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `line ${from + index}`);
const printing = (from, to) => `seq -f 'line %g' ${from} ${to}`;

it("shows every log line once when the server is killed in mid-run", async () => {
  const { box, server, browser, page, you, start } = await web();
  browser.tolerate(/ERR_CONNECTION_(REFUSED|RESET)|ERR_INCOMPLETE_CHUNKED_ENCODING|ERR_EMPTY_RESPONSE/);
  const [down, printed, up] = ["down", "printed", "up"].map(box.gate);
  const agent = [
    printing(1, 100),
    down.wait,
    printing(101, 200),
    printed.wait,
    up.wait,
    printing(201, 300),
    "echo done >file",
  ];
  await page.goto(paths.run(await start({ agent: agent.join("; ") }), "log"));
  await you.sees(/^line 100$/);

  await server.kill();
  await you.sees("Reconnecting");
  await down.open();
  await printed.open();
  await server.start();
  await you.sees(/^line 200$/);
  await page.getByText("Reconnecting").waitFor({ state: "detached" });
  await up.open();
  await you.sees(/^committed/);
  await you.sees("It made a verified commit");
  expect(await loggedOn(page, /^line \d+$/)).toEqual(lines(1, 300));
});

it("pages through a long log without a gap, searches it, and goes to a step", async () => {
  const { page, you, run } = await web();
  await page.goto(paths.run(await run({ agent: `${printing(1, 3000)}; echo done >file` }), "log"));
  const shown = async () => {
    const texts = await loggedOn(page, /^line \d+$/);
    const [first, last] = [texts[0], texts.at(-1)].map((text) => Number(text.slice(5)));
    expect(texts).toEqual(lines(first, last));
    expect(texts.length).toBeLessThanOrEqual(1000);
    return { first, last };
  };
  await you.sees(/^line 3000$/);
  for (let turn = 0; turn < 6; turn++) {
    const { first } = await shown();
    await you.button("Show earlier lines").click();
    await you.sees(new RegExp(`^line ${first - 1}$`));
  }
  const { last } = await shown();
  await you.button("Show later lines").click();
  await you.sees(new RegExp(`^line ${last + 1}$`));
  await shown();

  await you.field("Search the log").first().fill("LINE 77");
  await you.sees("11 matching lines");
  await you.button("Show in the log").first().click();
  await you.sees(/^line 78$/);
  await you.field("Go to a step").selectOption("2");
  await you.button("Show earlier lines").waitFor({ state: "detached" });
  await you.sees(/^line 1$/);
  expect((await shown()).first).toBe(1);
  await you.button("Follow").click();
  await you.sees(/^committed/);
});

it("lets one of two tabs win a decision, and shows the other what happened", async () => {
  const { repo, api, browser, page, run } = await web();
  browser.tolerate(/409.*pr-decision/);
  const made = await run({ agent: "echo hello >hello.txt" });
  await page.goto(paths.delivery(made));
  const tabs = [page, await browser.open(paths.delivery(made))];
  const [first, second] = tabs.map(user);
  await first.button("Accept").click();
  await second.button("Discard").click();
  await Promise.all([first.dialog().button("Merge locally").click(), second.dialog().button("Discard").click()]);

  await Promise.all(tabs.map((tab) => tab.getByRole("dialog").waitFor({ state: "detached" })));
  for await (const _ of api.watchDelivery(made));
  const merged = (await api.getDelivery(made)).decision === "merged";
  const [winner, loser] = merged ? tabs : tabs.toReversed();
  for (const tab of tabs) await user(tab).sees(merged ? /^Merged$/ : /^Discarded$/);
  await user(loser).sees(`someone else got there first. The delivery is now: ${merged ? "Merged" : "Discarded"}`);
  expect(await winner.getByRole("alert").count()).toBe(0);
  expect(repo.filesIn("main").includes("hello.txt")).toBe(merged);
});

it("keeps markup in a spec, a log and a diff as text", async () => {
  const { page, you, projectId, api, run } = await web();
  const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script><b id=bold>x</b>`;
  const description = `${markup}\n\nInline ${markup} [a link](javascript:window.ran=1) ![a picture](http://localhost:1/p.png) **bold**`;
  const spec = await api.createSpec({
    projectId,
    title: markup,
    description,
    criteria: [{ text: markup }],
    labels: ["<i>label</i>"],
  });
  const made = await run({ specs: [spec.id], agent: `echo '${markup}' | tee page.html '<b id=bold>.js'` });

  for (const path of [
    paths.inbox,
    paths.board(projectId),
    paths.spec(projectId, spec.id),
    paths.run(made),
    paths.run(made, "log"),
    paths.delivery(made),
  ]) {
    await page.goto(path);
    await you.sees(markup);
    if (path.endsWith("log")) await page.getByRole("log").getByText(markup, { exact: true }).waitFor();
    if (path === paths.delivery(made))
      await page.locator(".source:has(.hljs-name)", { hasText: markup }).first().waitFor();
    expect(await page.locator('main :is(img, script, #bold, [href^="javascript"])').count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  }
});
