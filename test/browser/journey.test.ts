import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { accessibilityFaults, browserFor, builtServer, user } from "../support/browser.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const AGENT = `#!/bin/sh
prompt=$(cat)
case "$RAILYARD_ROLE $prompt" in
  *"You are revising"*) printf '%s' "$prompt" >"$HOME/revision"; echo 'export const greeting = "Hello, dear reader";' >greeting.js ;;
  fixer*) echo 'export const greeting = "Hello";' >greeting.js ;;
  *) echo 'export const greeting = "Goodbye";' >greeting.js ;;
esac
echo "Wrote the greeting."
`;

it("takes a new user from the sign-in link to a merged revision", async () => {
  const box = scratch({ tools: ["make"] });
  writeFiles(box.bin, { agent: AGENT });
  const repo = box.repository({ Makefile: "test:\n\t! grep Goodbye greeting.js\n", "greeting.js": "\n" });
  const server = await builtServer(box);
  const browser = await browserFor(server);

  const page = await browser.open("/");
  const you = user(page);
  await you.sees("railyard open");
  expect(await accessibilityFaults(page)).toEqual([]);
  const { url: link } = (await server.cli(["open", "--no-open", "--json"])).json;
  await page.goto(link);
  await you.sees("npm install -g @anthropic-ai/claude-code");
  expect(page.url()).toBe(`${server.url}/welcome`);

  await you.link("Set one up").click();
  await you.button("Actions for Your command").click();
  await page.getByRole("menuitem", { name: "Options" }).click();
  await you.dialog().field("command").fill("agent");
  await you.dialog().button("Save").click();
  await page.getByRole("listitem").filter({ hasText: "Your command" }).getByText("Ready", { exact: true }).waitFor();

  await you.link("Add a project").click();
  await you.field("Folder of a git repository").fill(repo.path);
  await you.button("Add project").click();
  expect(await you.field("Checks: command 1").inputValue()).toBe("make test");
  await you.button("Try and save").click();
  await you.sees("1 check passed on the base branch");
  await you.field("Provider").selectOption("command");
  await you.link("Go to the board").click();

  await you.link("Write a spec").click();
  await you.button("Markdown").click();
  await you
    .field("The spec as Markdown")
    .fill("# Greet the reader\n\nSay hello.\n\n## Acceptance criteria\n\n- It is friendly");
  await you.button("Create spec").click();
  await you.link("Greet the reader").dragTo(page.getByRole("region", { name: "Rail 1" }));
  await you.field("Loop of Rail 1").selectOption("freestyle");
  await you.button("Launch Rail 1").click();
  await you.region("Rail 1").sees("Ready for review");

  await you
    .region("Rail 1")
    .link(/Greet the reader/)
    .click();
  await you.sees("The checks failed");
  expect(await page.locator(".chapter h3").allTextContents()).toEqual([
    "Prepare",
    "Develop",
    "Verify",
    "Fix",
    "Verify",
    "Commit",
  ]);
  await you.link("Review").click();
  await you.sees("It is friendly");
  await page.locator(".source .hljs-keyword").first().waitFor();
  await you.button("Comment on line 1").click();
  await you.field("Comment").fill("Address the reader.");
  await you.button("Add comment").click();
  await page.reload();
  await page.getByRole("button", { name: /^Request changes/ }).click();
  await you.dialog().sees("greeting.js:1");
  await you.dialog().button("Start the revision").click();

  await you.link("Review").click();
  expect(readFileSync(`${box.env.HOME}/revision`, "utf8")).toMatch(/on greeting\.js:1:\n`+\nAddress the reader\./);
  await you.sees("Revision 1");
  await you.button("This revision").click();
  await page.locator('[data-kind="removed"]', { hasText: '"Hello"' }).waitFor();
  await you.button("Accept").click();
  await you.dialog().sees("Merges it into your local main");
  await you.dialog().button("Merge locally").click();
  await you.sees(/^Merged$/);
  expect(repo.git("show", "main:greeting.js")).toContain("Hello, dear reader");

  await you.link("Inbox").click();
  await you.sees("Nothing needs you");

  browser.tolerate(/401.*api\/session/);
  await browser.context.clearCookies();
  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  await page.getByRole("alert").getByText("railyard open").waitFor();
});

it("runs the sample project, and says that its agent cannot revise", async () => {
  const box = scratch();
  const server = await builtServer(box);
  const page = await (await browserFor(server)).signIn();
  const you = user(page);
  await you.button("Run the sample").click();
  await you.sees("The checks failed");
  await you.link("Review").click();
  await you.sees("2 of 2 met");
  await page.keyboard.press("r");
  await you.field("What should change?").fill("Use underscores.");
  await you.button("Start the revision").click();
  await you.sees("only plays a script");
});
