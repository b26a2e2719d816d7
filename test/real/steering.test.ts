import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { killAllIn, processesIn } from "../support/claude-stub.ts";
import { ledgerOf } from "../support/client.ts";
import { drive, roles } from "../support/yard.ts";
import { adding, project } from "./every-provider.ts";
import { machineWith } from "./pinned.ts";

const solve = { write: { path: "add.mjs", content: adding("+") } };
/** Holds Claude in a tool call until the test writes `go` into the worktree. */
const held = { shell: "until rm go 2>/dev/null; do sleep 0.05; done" };
const times = (request, text) => JSON.stringify(request.body.messages).split(text).length - 1;

/** The pinned Claude Code, in its first tool call. */
async function atWork(script, env = {}) {
  const { models, box, repo, cli, client } = await machineWith({ claude: script }, project, env);
  onTestFinished(() => killAllIn(box.root));
  async function serve() {
    const server = cli.launch(["serve", "--port", "0", "--no-open"], { cwd: box.root });
    await server.printed(/http:\S+(?=\n)/);
    const kill = () => once(server.child, server.child.kill("SIGKILL") ? "exit" : "error");
    return { kill, api: client(), ...(await drive(client(), repo)) };
  }
  await cli(["stop"]);
  const server = await serve();
  const run = await server.start({ specs: ["Add numbers"], checks: null, loopId: "freestyle" });
  for await (const { type } of server.api.readLog({ ...server.address(run), follow: true }))
    if (type === "tool_use") break;
  const { worktree, calls } = await server.api.getRun(server.address(run));
  const output = box.file(`data/runs/${run.runId}/2-developer/${calls[0].id}/1/stdout`);
  return {
    model: models.claude,
    box,
    cli,
    run,
    server,
    serve,
    release: () => box.at(worktree).write({ go: "" }),
    untilQueued: (amount) =>
      expect.poll(() => readFileSync(output, "utf8").split('"queued"').length - 1, { timeout: 20_000 }).toBe(amount),
  };
}

it.each(["off", "required"])("Claude Code takes a message in mid-turn (sandbox %s)", async (mode) => {
  const { model, cli, run, server, release, untilQueued } = await atWork([held, solve, { text: "Done." }], {
    RAILYARD_SANDBOX: mode,
  });
  expect((await cli(["steer", run.runId, "Name it", "add.mjs"])).stdout).toContain('"developer" gets it in mid-turn');
  await untilQueued(1);
  expect((await server.api.getSteering(server.address(run))).messages).toMatchObject([{ state: "sent" }]);
  release();

  const result = await server.settled(run);
  expect(result).toMatchObject({ status: "succeeded", warnings: [], cost: { kind: "reported" } });
  expect(roles(result)).toEqual(["developer"]);
  expect(model.requests.map((request) => times(request, "Name it add.mjs"))).toEqual([0, 1, 1]);
  expect(ledgerOf(result)).toEqual(model.tokens());
  expect((await cli(["steer", run.runId, "--json"])).json.messages).toMatchObject([
    { state: "read", read: { stepId: "developer", callId: result.calls[0].id, live: true } },
  ]);
});

it("takes each message once across killed servers, and ends by itself without one", async () => {
  const { model, box, run, server, serve, release, untilQueued } = await atWork([held, solve, { text: "Done." }]);
  await server.api.sendMessage({ ...server.address(run), text: "Before the crash" });
  await untilQueued(1);
  await server.kill();
  const second = await serve();
  await second.api.sendMessage({ ...second.address(run), text: "After the crash" });
  await untilQueued(2);
  await second.kill();
  release();
  await expect.poll(() => processesIn(box.file("data/worktrees")), { timeout: 20_000 }).toEqual([]);

  const third = await serve();
  const result = await third.settled(run);
  expect([result.status, roles(result), ledgerOf(result)]).toEqual(["succeeded", ["developer"], model.tokens()]);
  expect(["Before the crash", "After the crash"].map((text) => times(model.requests[2], text))).toEqual([1, 1]);
  const { messages } = await third.api.getSteering(third.address(run));
  expect(messages.map(({ read }) => read?.live)).toEqual([true, true]);
});

it("finishes Claude's step now with the cost that was seen, and the fixer goes on in its session", async () => {
  const { model, cli, run, server } = await atWork([{ shell: `touch half; ${held.shell}` }, solve, { text: "Done." }]);
  const { worktree } = await server.api.getRun(server.address(run));
  await expect.poll(() => readFileSync(`${worktree}/half`, "utf8"), { timeout: 20_000 }).toBe("");
  expect((await cli(["steer", run.runId, "--finish"])).stdout).toContain('Finishing "developer"');
  expect(await server.settled(run)).toMatchObject({
    status: "succeeded",
    cost: { kind: "lower_bound" },
    calls: [
      { role: "developer", status: "interrupted", usage: { inputTokens: 100 } },
      { role: "fixer", status: "completed", usage: { inputTokens: 200 } },
    ],
  });
  expect(times(model.requests[1], "touch half")).toBe(1);
});
