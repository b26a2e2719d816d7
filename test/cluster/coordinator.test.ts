import { readFile } from "node:fs/promises";
import { expect, it, onTestFinished } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { isRunning, scratch } from "../support/scratch.ts";
import { installTemporalPlugin, startTemporal } from "./temporal.ts";

it("takes a run to success and cancels another on the coordinator, and leaves with or without Temporal", async () => {
  const temporal = await startTemporal();
  onTestFinished(temporal.stop);
  const box = scratch();
  const repo = box.repository();
  installTemporalPlugin(box.env.RAILYARD_HOME, { address: temporal.address });
  const cli = cliIn(box, repo.path);
  async function serve() {
    const server = cli.launch(["serve", "--port", "0", "--no-open"]);
    await server.printed(/http:\/\//);
    return server;
  }
  const greet = async () =>
    (await cli(["run", "Greet", ...freestyle("echo hi >hi.txt", "test -f hi.txt"), "--json"])).json.runs[0];

  const first = await serve();
  expect((await cli(["plugin", "list"])).stdout).toContain("the scheduler temporal");
  const run = await greet();
  expect(run.status).toBe("succeeded");
  expect(repo.filesIn(run.commit)).toContain("hi.txt");
  await expect
    .poll(() => temporal.ask("workflow", "list"), { timeout: 30_000, interval: 500 })
    .toContainEqual(
      expect.objectContaining({
        execution: expect.objectContaining({ workflowId: expect.stringContaining(run.runId) }),
        status: "WORKFLOW_EXECUTION_STATUS_COMPLETED",
      }),
    );

  const [started, never] = [box.file("started"), box.gate("never")];
  box.gate("started");
  const agent = `echo $$ >${started}; ${never.wait}`;
  const [{ runId }] = (await cli(["run", "Wait", ...freestyle(agent), "--detach", "--json"])).json.runs;
  const pid = Number(await readFile(started, "utf8"));
  expect(isRunning(pid)).toBe(true);
  expect((await cli(["cancel", runId, "--json"])).json.runs).toMatchObject([{ status: "cancelled" }]);
  expect(isRunning(pid)).toBe(false);
  first.child.kill("SIGTERM");
  const left = await first.finished;
  expect(left.code).toBe(0);
  expect(left.stderr).not.toMatch(/temporal/i);

  const second = await serve();
  expect((await greet()).status).toBe("succeeded");
  await temporal.kill();
  await second.printed(/Temporal at .* cannot be used/);
  expect((await cli(["stop"])).code).toBe(0);
  expect((await second.finished).code).toBe(0);
});
