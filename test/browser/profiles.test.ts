import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { accessibilityFaults, browserFor, builtServer, user } from "../support/browser.ts";
import { scratch } from "../support/scratch.ts";
import { drive } from "../support/yard.ts";

const LAB = fileURLToPath(new URL("../real/mcp-server.mjs", import.meta.url));

it("refines an agent, routes to it from a profile, launches that on a rail, and adds an MCP server", async () => {
  const box = scratch();
  const repo = box.repository();
  const server = await builtServer(box);
  const { api } = server;
  const { projectId, configure, settled } = await drive(api, repo);
  await configure({
    provider: "command",
    "providers.command.command": `if [ $RAILYARD_ACCESS = write ]; then grep tokens >said; else echo Use tokens.; fi`,
    loop: "freestyle",
    checks: ["true"],
  });
  const { id: specId } = await api.createSpec({ projectId, title: "Paint", labels: ["css"] });
  await api.assignSpec({ projectId, specId, railIndex: 0 });
  const page = await (await browserFor(server)).signIn(paths.newAgent(projectId));
  const me = user(page);
  const dialog = me.dialog();

  await me.field("Start from").selectOption("bug-fixer");
  expect(await accessibilityFaults(page)).toEqual([]);
  await me.button("Save").click();
  await me.sees("Version 1");
  await me.button("Propose a version").click();
  await me.button("Put it in the editor").click();
  expect((await api.getAgent({ projectId, name: "bug-fixer" })).version).toBe(1);
  await me.button("Save as a new version").click();
  await me.button("Version 2").waitFor();

  await me.link("Profiles").click();
  await me.button("New profile").click();
  await dialog.field("Name").fill("team");
  await dialog.button("Add a rule").click();
  expect(await dialog.button("Save").isDisabled()).toBe(true);
  await dialog.field("Rule 1: Labels, with commas").fill("ui, css");
  await dialog.field("Rule 1: Custom agent").selectOption("bug-fixer");
  await dialog.button("Save").click();
  await me.region("team").sees("as bug-fixer");

  await me.link("Board").click();
  await page.getByLabel(/^Profile of/).selectOption("team");
  await page.getByRole("button", { name: /^Launch Rail/ }).click();
  await me.sees("Ready for review");
  const run = await settled((await api.listRuns({ projectId })).runs[0]);
  expect(repo.git("show", `${run.commit}:said`)).toBe("Use tokens.");
  await page.goto(paths.run(run));
  await me.sees("team · bug-fixer v2");

  await page.goto(paths.agent({ projectId, name: "bug-fixer" }));
  await me.button("Version 1").click();
  await dialog.button("Restore").click();
  await me.button("Version 3").waitFor();
  expect(await me.field("Instructions").inputValue()).toContain("You fix bugs");

  await page.goto(paths.settings("mcp", projectId));
  await me.button("Add a server").click();
  await dialog.field("Name").fill("lab");
  await dialog.field("Program").fill("node");
  await dialog.field("Arguments").fill(`${LAB}\nping`);
  await dialog.button("Check and add").click();
  await me.sees("Tools: ping");
});
