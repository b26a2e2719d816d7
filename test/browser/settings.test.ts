import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { connect } from "../../packages/http/src/client.ts";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { claudeStub, STUB_TOOLS } from "../support/claude-stub.ts";
import { web } from "../support/web.ts";

it("sets a budget and a price, and shows spend that is known, unknown and over budget", async () => {
  const { box, browser, page, you, api, projectId, run } = await web({ tools: STUB_TOOLS });
  claudeStub(box);
  await run({ specs: ["Priced"] });
  await run({ specs: ["Unpriced"], agent: "echo b >b" });

  await page.goto(`${paths.spend}?by=spec&project=${projectId}`);
  await page.getByRole("row", { name: /#1 Priced.*\$0\.03/ }).waitFor();
  expect(
    await page
      .getByRole("row", { name: /#2 Unpriced/ })
      .getByRole("cell")
      .last()
      .textContent(),
  ).toBe("unknown");
  await you.sees("≥ $0.03");
  const [download] = await Promise.all([page.waitForEvent("download"), you.button("Export CSV").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("0.01,reported");

  await you.link("Set a budget").click();
  await you.field("Dollars a day").fill("two");
  await you.button("Save").click();
  await you.sees("Dollars a day is not a number");
  browser.tolerate(/400.*api\/settings/);
  await you.field("Dollars a day").fill("-2");
  await you.button("Save").click();
  await you.sees("Nothing was changed");
  await you.field("Dollars a day").fill("0.02");
  await you.button("Save").click();
  await you.sees("≥ $0.03 of $0.02");
  await you.link(/^Inbox/).click();
  await you.link(/^Raise the budget/).click();
  await page.waitForURL(paths.settings("budgets", projectId));

  await page.goto(paths.settings("runs", projectId));
  await you.field("Wait for approval after the review").selectOption("On");
  await you.field("Attempts").fill("5");
  await you.button("Save").click();
  await you.sees("Saved");
  expect(await api.getSettings({ projectId })).toEqual({
    budget: { day: 0.02 },
    approvalBeforeArchive: true,
    maxAttempts: 5,
  });

  await page.goto(paths.settings("prices"));
  await you.button("Set your price for sonnet").click();
  await you.field("Input").fill("1.5");
  await you.dialog().button("Save").click();
  await you.sees(/^Yours$/);
  expect((await api.getSettings()).prices.claude).toMatchObject([{ model: "sonnet", input: 1.5, output: 15 }]);
  await you.button("Remove your price for sonnet").click();
  await page.getByText(/^Yours$/).waitFor({ state: "detached" });

  await you.link("Disk use").click();
  await you.sees("2 worktrees take");
  await you.button("Clean up…").click();
  await page.getByLabel("still undecided").check();
  await you.dialog().button("Clean up").click();
  await you.sees("No worktrees");
});

it("makes and revokes a token, keeps its theme from the first paint, and signs out", async () => {
  const { server, browser, page, you, projectId } = await web();
  await page.goto(paths.settings("tokens"));
  await you.button("New token").click();
  await you.field("Name").fill("Nightly");
  await you.button("Create token").click();
  const client = connect({ url: server.url, token: await page.getByRole("dialog").locator("pre").textContent() });
  await you.button("Close").click();
  expect((await client.listProjects()).projects).toHaveLength(1);
  await expect(client.createSpec({ projectId, title: "No" })).rejects.toMatchObject({ code: "tier_required" });
  await you.button("Revoke Nightly").click();
  await you.dialog().button("Revoke").click();
  await you.sees("There are none yet");
  await expect(client.listProjects()).rejects.toMatchObject({ code: "unauthorized" });

  await you.link("General").click();
  await you.field("Theme").selectOption("Dark");
  const bare = await browser.context.newPage();
  await bare.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await bare.goto("/");
  expect(await bare.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)).toBe("rgb(13, 14, 17)");

  browser.tolerate(/401/);
  await you.button("Sign out").click();
  await you.sees("Sign in to Railyard");
  expect((await server.api.listTokens()).tokens).toEqual([]);
});

it("grants an agent a tier, and declines and confirms what it asks for", async () => {
  const { server, api, page, you, projectId, run, repo } = await web();
  const { secret } = await api.createToken({ name: "Robin", tiers: ["read"], agent: true });
  const { deliveryId: prDeliveryId } = await run({ agent: "echo hello >greeting.txt" });
  const wish = { projectId, prDeliveryId, action: "merge-local", expectedDecision: "on_review" };
  const ask = () => connect({ url: server.url, token: secret }).decideDelivery(wish);
  await page.goto(paths.settings("tokens"));
  await Promise.all([page.waitForResponse(/tiers$/), page.getByRole("checkbox", { name: /^destructive/ }).check()]);

  await ask();
  await page.goto(paths.inbox);
  await page.getByRole("link", { name: /^Read and confirm/ }).click();
  await you.button("Decline").click();
  await you.button("Decline").waitFor({ state: "detached" });
  await ask();
  await you.sees("The agent “Robin” asks: Merge locally.");
  await you.button("Confirm…").click();
  await you.dialog().button("Merge locally").click();
  await you.sees("Merged");
  expect(repo.filesIn("main")).toContain("greeting.txt");
});

it("shows the sandbox's state, and allows another path", async () => {
  const { page, you, api, projectId } = await web({ tools: ["bwrap"] });
  await page.goto(paths.settings("runs", projectId));
  await you.sees("run in bubblewrap");
  await you.field("Also writable").fill("~/.rustup");
  await you.button("Save").click();
  await you.sees("Saved");
  expect((await api.planLaunch({ projectId })).settings.sandboxWritable).toEqual(["~/.rustup"]);
});
