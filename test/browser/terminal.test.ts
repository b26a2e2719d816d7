import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults } from "../support/browser.ts";
import { web } from "../support/web.ts";

it("opens a shell, finds it again after a reload, takes a run over and hands it back", async () => {
  const { box, repo, api, page, you, projectId, start, logged, settled } = await web({ tools: ["stty"] });
  const panel = page.getByRole("region", { name: "Terminal", exact: true });
  const printed = (text) => panel.locator(".xterm-rows").getByText(text);
  const hasFocus = (locator) => expect.poll(() => locator.evaluate((one) => one === document.activeElement)).toBe(true);
  async function enter(line) {
    await hasFocus(panel.getByRole("textbox"));
    await page.keyboard.type(`${line}\n`);
  }
  const run = await start({ agent: `echo half >begun; echo Working; ${box.gate().wait}`, checks: ["test -e mine"] });
  await logged(run, /^Working/);
  await page.goto(paths.run(run));
  await you.button("Take over").focus();

  await page.keyboard.press("Control+j");
  await enter(String.raw`printf '\033[38;2;0;90;0m%s\033[0m\033[c\n' "<b>$((6*7))é"`);
  const colour = () => printed("<b>42é").evaluate((one) => getComputedStyle(one).color);
  expect(await colour()).toBe("rgb(0, 90, 0)");
  // The answer to that question about the terminal arrives as input, and must not again after the reload.
  await printed("[?1;2c").waitFor();
  await page.keyboard.press("Control+u");
  await page.keyboard.press("F6");
  await hasFocus(panel.getByRole("button", { name: /^sh · / }));
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("Control+j");
  await hasFocus(you.button("Take over"));
  await page.keyboard.press("Control+j");

  await page.reload();
  await printed("<b>42é").waitFor();
  await you.button("Enlarge the terminal").click();
  await panel.locator(".xterm").click();
  await enter("until [ $(stty size | cut -d' ' -f1) -gt 30 ]; do sleep 0.1; done; echo tall$((1+1))");
  await printed("tall2").waitFor();
  expect(await printed(/not found|rror/).count()).toBe(0);
  await you.button("Shrink the terminal").click();
  await panel.getByRole("button", { name: /^Close sh/ }).click();
  await you.sees("No terminal is open");

  await you.button("Take over").click();
  await you.dialog().button("Take over").click();
  await you.sees("Nothing else acts on it until it is handed back");
  await enter("cp begun mine; echo copied$?");
  await printed("copied0").waitFor();
  await you.region("Terminal").button("Hand back").click();
  await you.dialog().button("Hand back").click();
  await you.sees("It made a verified commit");
  expect(repo.git("show", `${(await settled(run)).commit}:mine`)).toBe("half");
  expect((await api.listTerminals({ projectId })).terminals).toEqual([]);
});
