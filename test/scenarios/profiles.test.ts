import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cliIn } from "../support/cli.ts";
import { isRunning, scratch, writeFiles } from "../support/scratch.ts";

const LAB = readFileSync(new URL("../real/mcp-server.mjs", import.meta.url), "utf8");

it("takes one of Claude Code's agent files through a refinement and a routed run, on the command line", async () => {
  const box = scratch({ tools: ["bwrap"], env: { RAILYARD_SANDBOX: "required" } });
  const repo = box.repository({ "README.md": "Hello\n", "lab.mjs": LAB });
  const cli = cliIn(box, repo.path);
  writeFiles(box.root, {
    "UI Hand.md": "---\ndescription: Use when: UI\ntools: Read\n---\nUse tokens.\n",
    "spec.md": "---\nlabels: css\n---\n# Paint",
  });
  const agent = `if [ $RAILYARD_ACCESS = write ]; then grep tokens >said; else echo Use tokens, $( (echo x >README.md) 2>/dev/null && echo writable || echo sealed).; fi`;
  await cli(["config", "set", "providers.command.command", agent]);

  expect((await cli(["agent", "create", "--file", box.file("UI Hand.md")])).stderr).toMatch(
    /"ui-hand" as version 1[^]*tools/,
  );
  const made = await cli([
    "profile",
    "create",
    "default",
    "--provider",
    "command",
    "--route",
    "ui,css=ui-hand",
    "--set",
    "roles.poet.model=m",
  ]);
  expect(made.stdout).toMatch(/Role +poet: m\nRoute +ui, css → developer: as ui-hand/);
  expect(await cli(["agent", "refine", "ui-hand", "--save"])).toMatchObject({
    code: 0,
    stdout: "Use tokens, sealed.\n",
  });
  expect((await cli(["mcp-server", "add", "lab", "--", "node", "lab.mjs", "ping"])).stdout).toMatch(
    /^lab +healthy: 1 tool/,
  );

  const ran = await cli(["run", box.file("spec.md"), "--loop", "freestyle", "--check", "true", "--json"]);
  expect(ran.json.runs).toMatchObject([{ status: "succeeded", profile: "default" }]);
  expect(repo.git("show", `${ran.json.runs[0].commit}:said`)).toBe("Use tokens, sealed.");
  expect((await cli(["profile", "compare"])).stdout).toMatch(/default +100% \(1 of 1\) .* unknown/);
});

it("closes a call outside a run as interrupted after a crash, and ends its program", async () => {
  const box = scratch();
  const repo = box.repository();
  const cli = cliIn(box, repo.path);
  const gate = box.gate();
  const line = `echo $$ >${box.file("pid")}; ${gate.wait}; sleep 600`;
  const asking = cli(["agent", "generate", "A poet", "--agent-command", line]);
  await gate.open();
  process.kill(cli.server().pid, "SIGKILL");
  expect((await asking).code).toBe(1);

  const { json } = await cli(["cost", "--calls", "--json"]);
  expect(json.calls).toMatchObject([{ runId: null, role: "agent-author", status: "interrupted", microUsd: null }]);
  expect(isRunning(Number(readFileSync(box.file("pid"), "utf8")))).toBe(false);
  expect(readdirSync(join(box.env.RAILYARD_HOME, "worktrees"))).toEqual([]);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});
