import { expect, it } from "vitest";
import { ledgerOf } from "../support/client.ts";
import { done, plan, review } from "../support/replies.ts";
import { machineWith } from "./pinned.ts";

const write = (content) => ({ write: { path: "hello.txt", content } });

it("books a call to the API if a key in the repository's Claude settings takes over from a subscription", async () => {
  const { models, box, repo, command } = await machineWith(
    { claude: [write("hello\n"), { text: "Done." }] },
    undefined,
    { CLAUDE_CODE_OAUTH_TOKEN: "made-up-token" },
  );
  delete box.env.ANTHROPIC_API_KEY;
  repo.write({ ".claude/settings.local.json": '{"env":{"ANTHROPIC_API_KEY":"made-up-key"}}' });
  const run = await command("run", "Add a greeting", "--loop", "freestyle", "--check", "true");
  expect([models.claude.requests[0].headers["x-api-key"], run.billing, run.warnings[0].code]).toEqual([
    "made-up-key",
    "api",
    "billing_changed",
  ]);
});

it("takes a spec through the implement loop with another program for each role, and prices each as it can", async () => {
  const { models, repo, command, cli } = await machineWith({
    claude: [{ reply: plan() }],
    codex: [write("helo\n"), { reply: done() }],
    kimi: [{ shell: "echo hello >hello.txt" }, { reply: done() }],
    gemini: [write("spoilt\n"), { reply: review() }],
  });
  const roles = ["developer=codex", "fixer=kimi", "reviewer=gemini:gemini-2.5-pro"].flatMap((role) => ["--role", role]);
  const run = await command("run", "Add a greeting", "--model", "opus", "--check", "grep -x hello hello.txt", ...roles);

  expect([run.status, run.warnings, repo.git("show", `${run.commit}:hello.txt`)]).toEqual(["succeeded", [], "hello"]);
  for (const call of run.calls) expect(ledgerOf({ calls: [call] })).toEqual(models[call.provider].tokens());
  expect(run.calls.map(({ role, model, costKind, microUsd }) => [role, model, costKind, microUsd])).toEqual([
    ["architect", "claude-opus-5-5", "reported", expect.any(Number)],
    // Two requests, each of 100 input, 1000 cached and 20 output tokens, at $1.25, $0.125 and $10 a million.
    ["developer", "gpt-5.5", "estimated", 900],
    ["fixer", "k3", null, null],
    ["reviewer", "gemini-2.5-pro", "estimated", 900],
  ]);
  expect((await cli(["cost", "--json"])).json.total.cost).toEqual({ ...run.cost, kind: "lower_bound" });
});
