import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { web } from "../support/web.ts";

it("sends a message, sees it read, and finishes the step", async () => {
  const { box, repo, page, you, start, logged, settled } = await web();
  const [first, further] = ["first", "further"].map(box.gate);
  const run = await start({
    agent: `if grep -q 'Say <b>hola'; then echo hola >file; echo Heard; ${further.wait}; else echo Working; ${first.wait}; fi`,
  });
  await page.goto(paths.run(run));
  await logged(run, /^Working/);
  await you.sees("when its turn has ended");
  await you.field("Message to the agent").fill("Say <b>hola</b>");
  await page.keyboard.press("Control+Enter");
  await you.sees(/^Sent$/);
  await you.sees(/^Say <b>hola<\/b>$/);
  await first.open();
  await you.sees("Read in Develop");

  await you.button("Finish step").click();
  await page.getByRole("dialog").getByRole("button", { name: "Finish step" }).click();
  await you.sees("It made a verified commit");
  await you.sees("A person finished the step");
  expect(await you.field("Message to the agent").count()).toBe(0);
  expect(repo.git("show", `${(await settled(run)).commit}:file`)).toBe("hola");
});
