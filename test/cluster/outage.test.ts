import { expect, it, onTestFinished } from "vitest";
import { schedulerStage } from "../../packages/kernel/src/conformance/scheduler-stage.ts";
import { loadTemporalPlugin, startTemporal } from "./temporal.ts";

const patiently = { timeout: 60_000 };

async function cluster() {
  const plugin = await loadTemporalPlugin();
  const temporal = await startTemporal();
  onTestFinished(() => temporal.stop().finally(plugin.remove));
  const { kind, errors } = plugin.kindWith({ address: temporal.address });
  // A worker takes the address from its invitation.
  const { receive } = plugin.kindWith({}).kind;
  async function open() {
    const stage = await schedulerStage({ ...kind, receive });
    onTestFinished(stage.close);
    stage.join("north");
    return stage;
  }
  return { temporal, errors, open };
}

const twoSteps = (id, host = null) => [
  { id, host, held: true },
  { id: `${id}-next`, host, after: id },
];

it("goes on after Temporal is killed and restarted, and neither aborts nor repeats a step", async () => {
  const { temporal, errors, open } = await cluster();
  const stage = await open();
  for (const id of ["long", "short", "doomed"]) await stage.launch(id, ...twoSteps(id));
  await stage.launch("remote", ...twoSteps("remote", "north"));
  await stage.saw("start long", "start short", "start doomed", "start remote on north");

  await temporal.kill();
  stage.release("short");
  await stage.launch("new", { id: "new" });
  stage.plan("doomed");
  const cancelled = stage.scheduler.cancel("doomed");
  stage.release("doomed");
  await cancelled;
  await expect.poll(() => errors, patiently).toHaveLength(1);

  await temporal.restart();
  await stage.saw("end short-next", "end new");
  stage.release("long", "remote on north");
  await stage.saw("end long-next", "end remote-next on north");
  expect(stage.lines("abort", "twice")).toEqual(["abort doomed"]);
  expect(stage.lines("start")).toHaveLength(8);
  expect(errors).toEqual([expect.stringContaining(`Temporal at ${temporal.address}`)]);
});

it("starts while Temporal is away, and takes its runs up again if Temporal loses its data", async () => {
  const { temporal, errors, open } = await cluster();
  await temporal.kill();
  const stage = await open();
  await stage.launch("here", ...twoSteps("here"));
  await stage.launch("there", ...twoSteps("there", "north"));
  await expect.poll(() => errors, patiently).toHaveLength(1);
  await temporal.restart();
  await stage.saw("start here", "start there on north");

  await temporal.kill();
  await expect.poll(() => errors, patiently).toHaveLength(2);
  stage.release("here", "there on north");
  await temporal.restart({ empty: true });
  await stage.saw("end here-next", "end there-next on north");
  expect(stage.lines("start", "abort", "twice")).toHaveLength(4);
});
