import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { cliIn } from "../support/cli.ts";
import { clientOf, ledgerOf, runPrintedBy } from "../support/client.ts";
import { modelStandIn } from "../support/model-stand-in.ts";
import { done, plan, review } from "../support/replies.ts";
import { isRunning, scratch } from "../support/scratch.ts";

const files = {
  "railyard.yaml": "checks:\n  - node check.mjs\n",
  "check.mjs": 'import { add } from "./add.mjs";\nif (add(2, 3) !== 5) throw new Error("The sum is wrong");\n',
};
const adding = (operator) => ({
  write: { path: "add.mjs", content: `export const add = (a, b) => a ${operator} b;\n` },
});

async function machine(url, options = {}) {
  const box = scratch({ tools: ["bash"], env: { LOCAL_KEY: "made-up-key" } });
  const repo = box.repository(files);
  const cli = cliIn(box, repo.path);
  await cli(["config", "set", "provider", "openai-compatible"]);
  for (const [name, value] of Object.entries({ baseUrl: `${url}/v1`, ...options }))
    expect(await cli(["config", "set", `providers.openai-compatible.${name}`, value])).toMatchObject({ code: 0 });
  const client = () => clientOf(box, cli);
  const command = (...args) => runPrintedBy(box, cli, args);
  return { box, repo, cli, client, command };
}

const sent = (request) => JSON.stringify(request.body.messages);

it("takes a spec through the implement loop, with one failing check and one fix, and its ledger matches", async () => {
  const model = await modelStandIn([
    { tool: "Glob", input: { pattern: "*.mjs" } },
    { reply: plan() },
    adding("-"),
    { reply: done() },
    { tool: "Edit", input: { path: "add.mjs", old_string: "a - b", new_string: "a + b" } },
    { shell: "node check.mjs && env" },
    { reply: done("Fixed the sign.") },
    { write: { path: "reviewer.txt", content: "I was here" } },
    { shell: "touch reviewer.txt" },
    { reply: review() },
  ]);
  const { box, repo, command } = await machine(model.url, { keyVariable: "LOCAL_KEY" });

  const run = await command("run", "Add numbers");
  expect(run.steps.map(({ stepId, outcome }) => `${stepId}:${outcome}`).join(" ")).toBe(
    "prepare:ready architect:planned developer:done verify:failed fixer:done verify:passed commit:committed reviewer:approved archive:done",
  );
  expect(run).toMatchObject({ code: 0, billing: "api", warnings: [] });
  expect(repo.treeOf(run.branch)).toBe(run.verifiedTree);
  expect(repo.git("diff", "--name-only", "main", run.commit)).toBe("add.mjs");
  expect(model.unplayed).toEqual([]);
  expect(ledgerOf(run)).toEqual(model.tokens());
  expect(run.calls.map((call) => call.model)).toEqual(Array(4).fill("stand-in"));
  expect(sent(model.requests[6])).toMatch(/You are the developer.*You are repairing.*The sum is wrong.*RAILYARD_SLOT/);
  expect(model.requests[0].headers.authorization).toBe("Bearer made-up-key");
  expect(box.at(box.root).sh("grep -rl made-up-key data || true")).toBe("");
});

it("goes on in the same session after the server is killed, and counts every request", async () => {
  const model = await modelStandIn([
    { shell: "echo the-first-try" },
    { shell: 'echo $$ >"$HOME/pid"; exec sleep 100' },
    adding("+"),
    { text: "Done." },
  ]);
  const { box, cli, client, command } = await machine(model.url);
  box.at(box.env.HOME).sh("mkfifo pid");
  const { projectId, runId } = await command("run", "Add numbers", "--loop", "freestyle", "--detach");
  const pid = Number(await readFile(box.file("home/pid"), "utf8"));
  const server = cli.server().pid;
  process.kill(server, "SIGKILL");
  await expect.poll(() => isRunning(server)).toBe(false);

  await cli(["runs"]);
  for await (const _ of client().watchRun({ projectId, runId }));
  const run = await client().getRun({ projectId, runId });
  expect(run).toMatchObject({ status: "succeeded", billing: "free" });
  expect(isRunning(pid)).toBe(false);
  expect(sent(model.requests[2])).toMatch(/the-first-try.*this call was interrupted/);
  expect(ledgerOf(run)).toEqual(model.tokens());
});

it("refuses a launch when the server does not answer within three seconds", async () => {
  const silent = createServer(() => {});
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  const { cli } = await machine(`http://127.0.0.1:${silent.address().port}`);
  expect((await cli(["run", "Add numbers", "--json"])).json).toMatchObject({
    error: "provider_unavailable",
    message: expect.stringContaining("no answer within 3 seconds"),
  });
});
