import { expect, it } from "vitest";
import { processesIn } from "../support/claude-stub.ts";
import { receiver } from "../support/receiver.ts";
import { writeFiles } from "../support/scratch.ts";
import { atTerminal } from "../support/terminal.ts";
import { drive, openRailyard } from "../support/yard.ts";
import { adding, project } from "./every-provider.ts";
import { machineWith } from "./pinned.ts";

const script = [{ write: { path: "add.mjs", content: adding("+") } }, { text: "Adder-is-written." }];
/** Its first start would otherwise look for Anthropic's servers. */
const onboarded = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["made-up-key"] } };

it.each([
  { provider: "claude", sandbox: "required" },
  { provider: "codex", sandbox: "required" },
  { provider: "kimi", sandbox: "off", asks: /Don't trust/, keys: ["\r"] },
])("$provider opens on the run's session (sandbox $sandbox)", async ({ provider, sandbox, asks, keys = [] }) => {
  const { box, repo, client, models } = await machineWith({ [provider]: script }, project, {
    RAILYARD_SANDBOX: sandbox,
    // An interactive program may look for news or updates. This hangs up on it.
    HTTPS_PROXY: (await receiver()).url,
    NO_PROXY: "127.0.0.1,localhost",
  });

  const api = sandbox === "required" ? client() : await openRailyard(box);
  const { run, address } = await drive(api, repo);
  const done = await run({ provider, loopId: "freestyle", env: box.env });

  const projects = { [done.worktree]: { hasTrustDialogAccepted: true } };
  writeFiles(box.env.HOME, { ".claude.json": JSON.stringify({ ...onboarded, projects }) });
  const session = atTerminal(api, await api.takeOverRun({ ...address(done), columns: 120, rows: 50 }));
  if (asks) await session.sees(asks);
  for (const key of keys) await session.type(key);
  await session.sees(/Adder-is-written/);
  const { run: after } = await api.handBackRun(address(done));
  expect(after).toMatchObject({ takenOverAt: null, cost: { kind: expect.stringMatching(/^(lower_bound|unknown)$/) } });
  expect(processesIn(done.worktree)).toEqual([]);
  expect(models[provider].requests).toHaveLength(2);
});
