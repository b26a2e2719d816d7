import { closeSync, constants, openSync, readdirSync, readFileSync, rmSync, writeSync } from "node:fs";
import { expect, it } from "vitest";
import { eventually } from "../support/crew.ts";
import { isRunning } from "../support/scratch.ts";
import { cluster } from "./cluster.ts";

const SLOTS = 3;

/** Notes that it has begun. In every other run it then waits at a gate on its own machine, until the test opens that. */
const stub = (what, parity) => `run=$(basename "$PWD"); echo "${what} $run" >>"$HOME/tally"
  [ $(($(cat number) % 2)) = ${parity} ] || exit 0
  mkdir -p "$HOME/gates"; mkfifo "$HOME/gates/$$"; read _ <"$HOME/gates/$$"`;

const agent = `grep -o 'Task [0-9]*' | head -1 | cut -c6- >number; ${stub("agent", 0)}`;

function gatesOf({ box }) {
  box.at(box.root).sh("mkdir -p home/gates; touch home/tally");
  const folder = box.file("home/gates");
  const waiting = () => readdirSync(folder).map(Number);
  return {
    waiting,
    /** Opens each at which something waits by now. */
    open() {
      for (const pid of waiting())
        try {
          const gate = openSync(`${folder}/${pid}`, constants.O_WRONLY | constants.O_NONBLOCK);
          rmSync(`${folder}/${pid}`);
          writeSync(gate, "\n");
          closeSync(gate);
        } catch (error) {
          if (error.code !== "ENXIO") throw error;
          if (!isRunning(pid)) rmSync(`${folder}/${pid}`);
        }
    },
    tally: () => readFileSync(box.file("home/tally"), "utf8").split("\n"),
  };
}

it("completes thirty runs while a worker dies, another freezes, and the coordinator and Temporal restart", async () => {
  const settings = { workerLostSeconds: 10, checkSlots: SLOTS };
  const y = await cluster({ scheduler: "temporal", workers: 3, slots: SLOTS, settings });
  const { api, repo, projectId } = y;
  const [doomed, frozen, steady] = y.workers.map((worker) => ({ ...worker, ...gatesOf(worker) }));
  const allAtGates = (...workers) =>
    eventually(() => workers.map((one) => one.waiting().length)).toEqual(workers.map(() => SLOTS));
  async function pass(...workers) {
    const waiting = workers.map((one) => one.waiting());
    const stillThere = () =>
      workers.flatMap((one, index) => one.waiting().filter((pid) => waiting[index].includes(pid)));
    await eventually(() => (workers.forEach((one) => stillThere().length > 0 && one.open()), stillThere())).toEqual([]);
  }
  const runsOn = async ({ name }) =>
    (await api.listWorkers()).workers.find((one) => one.name === name).runs.map(({ runId }) => runId);

  expect((await api.listWorkers()).scheduler).toBe("temporal");
  const script = { developer: [{ shell: agent, reply: { outcome: "done", summary: "Done." }, costUsd: 1 }] };
  const started = await y.startMany(30, { script, loopId: "freestyle", checks: [stub("check", 1)] });

  await allAtGates(doomed, frozen, steady);
  const disturbed = await runsOn(doomed);
  doomed.child.kill("SIGKILL");
  for (const pid of doomed.waiting()) process.kill(pid, "SIGKILL");
  await eventually(y.states).toEqual(["lost", "online", "online"]);
  await pass(frozen, steady);
  await allAtGates(frozen, steady);
  expect(await runsOn(doomed)).toEqual([]);

  // Its agents and checks finish while it cannot say so.
  const late = await runsOn(frozen);
  disturbed.push(...late);
  frozen.child.kill("SIGSTOP");
  await pass(frozen);
  await eventually(y.states).toEqual(["lost", "lost", "online"]);
  await pass(steady);
  await eventually(() => runsOn(steady)).toEqual(late);
  frozen.child.kill("SIGCONT");
  await allAtGates(frozen, steady);

  await y.server.kill();
  await pass(frozen, steady);
  await y.server.start();
  await allAtGates(frozen, steady);

  await y.temporal.kill();
  await pass(frozen, steady);
  await y.temporal.restart();

  const unfinished = async () => {
    for (const worker of [frozen, steady]) worker.open();
    return (await api.getServer()).activeRuns;
  };
  await expect.poll(unfinished, { timeout: 180_000, interval: 100 }).toBe(0);

  const runs = await Promise.all(started.map((run) => api.getRun(y.address(run))));
  const tally = [doomed, frozen, steady].flatMap((worker) => worker.tally());
  for (const { runId, status, steps, calls, cost, commit, verifiedTree, branch, title } of runs) {
    const moves = disturbed.filter((id) => id === runId).length;
    const [finished, cutShort] = [true, false].map((ok) =>
      steps.filter((step) => (step.status === "ok") === ok).map(({ stepId }) => stepId),
    );
    const times = (what) => tally.filter((line) => line === `${what} ${runId}`).length;
    const again = (stepId) => cutShort.filter((id) => id === stepId).length;
    expect({ title, status, finished: finished.filter((id) => id !== "prepare"), cutShort: cutShort.length }).toEqual({
      title,
      status: "succeeded",
      finished: ["developer", "verify", "commit"],
      cutShort: moves,
    });
    expect([times("agent"), times("check")]).toEqual([1 + again("developer"), 1 + again("verify")]);
    expect(calls.map(({ status: ending, microUsd }) => [ending, microUsd])).toEqual([
      ...Array.from({ length: again("developer") }, () => ["interrupted", null]),
      ["completed", 1e6],
    ]);
    expect([cost.usd, repo.treeOf(commit), repo.git("rev-list", `main..${branch}`)]).toEqual([1, verifiedTree, commit]);
    expect(`Task ${repo.git("show", `${commit}:number`)}`).toBe(title);
  }
  // Both kinds of step were hit, or half of the above would have gone untested.
  expect(
    new Set(runs.flatMap(({ steps }) => steps.filter(({ status }) => status !== "ok").map(({ stepId }) => stepId))),
  ).toEqual(new Set(["developer", "verify"]));
  const { deliveries } = await api.listDeliveries({ projectId, limit: 100 });
  expect(
    deliveries.map(({ deliveryId, decision, head }) => `${deliveryId} ${decision} ${head.commit}`).toSorted(),
  ).toEqual(runs.map(({ deliveryId, commit }) => `${deliveryId} on_review ${commit}`).toSorted());
  expect((await api.getCost({ projectId })).total.cost.usd).toBe(30);
  await eventually(() => readdirSync(frozen.box.file("data/worktrees")).filter((id) => late.includes(id))).toEqual([]);
}, 420_000);
