import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults, PHONE, user } from "../support/browser.ts";
import { web } from "../support/web.ts";

it("goes from a review to a file's story, has a change explained, and finds and edits the file by keyboard", async () => {
  const { repo, api, browser, page, you, projectId, run, configure } = await web({
    files: { "src/tax.js": "export const rate = 19;\r\n" },
  });
  const work = await run({ agent: "sed -i s/19/20/ src/tax.js", specs: ["Raise the rate"] });
  await run({ agent: "rm src/tax.js; exit 1", specs: ["Drop the tax"] });
  await configure({
    provider: "command",
    providers: { command: { command: "grep -q '^+export const rate = 20' && echo '<b>The rate</b> rises by one.'" } },
    explanationBudgetUsd: 0,
  });

  await page.goto(paths.delivery(work));
  await you.link("Story of src/tax.js").click();
  const chapters = page.getByRole("list", { name: "Story of src/tax.js" }).getByRole("listitem");
  const [first, second] = [user(chapters.first()), user(chapters.last())];
  await first.sees("export const rate = 20;");
  await first.sees("Not merged yet");
  await first.link("Spec #1").waitFor();
  await second.sees("Run failed");
  await second.sees("Removed");

  browser.tolerate(/status of 409/);
  await first.button("Explain this change").click();
  await first.button("Explain over the budget").click();
  await first.sees("<b>The rate</b> rises by one.");
  await page.reload();
  await first.sees("<b>The rate</b> rises by one.");
  await api.decideDelivery({
    projectId,
    prDeliveryId: work.deliveryId,
    action: "merge-local",
    expectedDecision: "on_review",
  });
  await first.sees(/^Merged$/);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.keyboard.press("/");
  await page.keyboard.type("RATE = 20");
  await you
    .region("In files")
    .link(/rate = 20/)
    .waitFor();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await you.button("Edit").waitFor();
  await page.keyboard.press("e");
  await you.sees(/Saving writes to .*src\/tax\.js in your own checkout/);
  await page.keyboard.type("// Mine\n");
  repo.write({ "src/tax.js": "// Theirs\r\n" });
  await page.keyboard.press("Control+Enter");
  await you.region("The file as it is now").sees("// Theirs");
  const onDisk = () => readFileSync(join(repo.path, "src/tax.js"), "utf8");
  expect(onDisk()).toBe("// Theirs\r\n");
  await you.button("Replace it with my text").click();
  await you.sees("2 lines");
  expect(onDisk()).toBe("// Mine\r\nexport const rate = 20;\r\n");

  await page.setViewportSize(PHONE);
  await you.button("Story").click();
  await second.sees("export const rate = 19;");
  expect(await page.locator("#content").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await you.link("Back to the files").click();
  await page.getByRole("searchbox").fill("");
  await you.button("src").press("ArrowRight");
  await you.link("tax.js").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});
