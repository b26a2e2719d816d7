import assert from "node:assert/strict";
import { schedulerStage, type TestedKind } from "./scheduler-stage.ts";

type Stage = Awaited<ReturnType<typeof schedulerStage>>;

const slot = (pool: string, limit = 1, more = {}) => ({ kind: "checks", pool, limit, alone: false, ...more });

/** The lines that start with these words, but for those of the runs that only pass time. */
const story = ({ lines }: Stage, ...words: string[]) => lines(...words).filter((line) => !line.includes(" pass-"));

const askedAfter = ({ until, log }: Stage, runId: string, line: string) =>
  until(`ask ${runId} after ${line}`, () => log.includes(line) && log.lastIndexOf(`ask ${runId}`) > log.indexOf(line));

/** What every scheduler must do, as tests for any runner: `for (const { name, run } of schedulerConformance(…)) test(name, run)`. */
export function schedulerConformance(kind: TestedKind) {
  const cases: { name: string; run: () => Promise<void> }[] = [];
  function add(name: string, check: (stage: Stage) => Promise<void>) {
    async function run() {
      const stage = await schedulerStage(kind);
      await check(stage).finally(stage.close);
      assert.deepEqual(stage.lines("twice"), [], "A step was started while it was under way");
      assert.deepEqual(stage.lines("astray"), [], "A worker's step went to the driver, in spite of the invitation");
    }
    cases.push({ name: `${kind.id} ${name}`, run });
  }

  add("delivers every ready step, and asks again after each", async (stage) => {
    const branches = ["left", "right"].map((id) => ({ id, after: "first", held: true }));
    await stage.launch("run", { id: "first" }, ...branches, { id: "last", after: "left" });
    await stage.saw("start left", "start right");
    stage.release("left");
    await stage.saw("end last");
    stage.release("right");
    await askedAfter(stage, "run", "end right");
  });

  add("has asked about runs in order when their wakes resolve", async ({ scheduler, lines }) => {
    await Promise.all(["c", "a", "b"].map((runId) => scheduler.wake(runId)));
    assert.deepEqual([...new Set(lines("ask"))], ["ask c", "ask a", "ask b"]);
  });

  add("goes on with a waiting run once it is woken", async (stage) => {
    await stage.launch("run", { id: "question" });
    await askedAfter(stage, "run", "end question");
    await stage.pass();
    await stage.launch("run", { id: "answer" });
    await stage.saw("end answer");
  });

  add("loses no wake that comes during a step", async (stage) => {
    const long = { id: "long", held: true };
    await stage.launch("run", long);
    await stage.saw("start long");
    await stage.scheduler.wake("run");
    await stage.pass();
    await stage.launch("run", long, { id: "beside" }, { id: "next", after: "long" });
    await stage.saw("end beside");
    stage.release("long");
    await stage.saw("end next");
    assert.deepEqual(stage.lines("abort"), []);
  });

  add("keeps each pool within its limit", async (stage) => {
    for (const id of ["a", "b", "c", "d"]) await stage.launch(id, { id, held: true, slot: slot("one", 2) });
    await stage.launch("other", { id: "other", slot: slot("two") });
    await stage.saw("start a", "start b", "end other");
    await stage.pass();
    assert.deepEqual(story(stage, "start").toSorted(), ["start a", "start b", "start other"]);
    stage.release("a");
    await stage.saw("start c");
    await stage.pass();
    assert.ok(!stage.log.includes("start d"), "Three steps ran in a pool of two");
    stage.release("b");
    await stage.saw("start d");
  });

  add(
    "starts the lowest first, also if that is a run's next step, and drops what is no longer named",
    async (stage) => {
      const pool = { slot: slot("one") };
      await stage.launch("1", { id: "first", held: true, ...pool }, { id: "second", after: "first", ...pool });
      await stage.saw("start first");
      for (const id of ["5", "2", "4", "3"]) await stage.launch(id, { id, ...pool });
      await stage.launch("3");
      await stage.launch("5", { id: "5", order: "1z", ...pool });
      stage.release("first");
      await stage.saw("end 2", "end 4", "end 5");
      assert.deepEqual(stage.lines("start"), ["start first", "start second", "start 5", "start 2", "start 4"]);
    },
  );

  add("gives a step that must be alone the host, and lets none of its kind overtake it", async (stage) => {
    await stage.launch("1", { id: "earlier", held: true, slot: slot("one", 9) });
    await stage.saw("start earlier");
    await stage.launch("2", { id: "alone", held: true, slot: slot("two", 9, { alone: true }) });
    await stage.launch("3", { id: "later", slot: slot("three", 9) });
    await stage.launch("4", { id: "agent", slot: slot("agents", 9, { kind: "agents" }) });
    await stage.saw("end agent");
    await stage.pass();
    stage.release("earlier");
    await stage.saw("start alone");
    await stage.pass();
    stage.release("alone");
    await stage.saw("end later");
    const expected =
      "start earlier, start agent, end agent, end earlier, start alone, end alone, start later, end later";
    assert.equal(story(stage, "start", "end").join(", "), expected);
  });

  add("cancels one run: aborts its step, waits for it, and wakes the run", async (stage) => {
    for (const id of ["doomed", "spared"]) await stage.launch(id, { id, held: true });
    await stage.saw("start doomed", "start spared");
    stage.plan("doomed", { id: "tidy" });
    const cancelled = stage.scheduler.cancel("doomed").then(() => stage.note("resolved cancel"));
    await stage.saw("abort doomed");
    await stage.pass();
    stage.release("doomed");
    await cancelled;
    const since = stage.log.slice(stage.log.indexOf("end doomed"), stage.log.indexOf("resolved cancel"));
    assert.ok(stage.log.includes("end doomed") && since.length > 0, "It resolved before the step had settled");
    assert.ok(since.includes("ask doomed"), "It resolved before the driver had been asked");
    await stage.saw("end tidy");
    assert.deepEqual(stage.lines("abort"), ["abort doomed"]);

    await stage.launch("idle");
    stage.plan("idle", { id: "woken" });
    await stage.scheduler.cancel("idle");
    await stage.saw("end woken");
  });

  add("stops: aborts, waits and starts no more, and a new scheduler takes up the work", async (stage) => {
    await stage.launch("1", { id: "running", held: true, slot: slot("one") });
    await stage.launch("2", { id: "queued", slot: slot("one") });
    await stage.saw("start running");
    const stopped = stage.scheduler.stop().then(() => stage.note("resolved stop"));
    await stage.saw("abort running");
    await stage.launch("3", { id: "late" });
    await stage.reopen();
    await stage.pass();
    stage.release("running");
    await stopped;
    await stage.pass();
    assert.deepEqual(story(stage, "start", "end", "resolved"), ["start running", "end running", "resolved stop"]);

    await stage.launch("1", { id: "running" }, { id: "next", after: "running" });
    await stage.launch("2", { id: "queued" });
    await stage.saw("end next", "end queued");
  });

  add("goes on with other runs when the driver throws, and with that run once it is woken", async (stage) => {
    stage.faults.add("start broken").add("ask unreadable");
    await stage.launch("1", { id: "broken", slot: slot("one") });
    await stage.launch("unreadable", { id: "hidden" }).catch(() => {});
    await stage.launch("2", { id: "sound", slot: slot("one") });
    await stage.saw("throw at start broken", "throw at ask unreadable", "end sound");
    stage.faults.clear();
    for (const runId of ["1", "unreadable"]) await stage.scheduler.wake(runId);
    await stage.saw("end broken", "end hidden");
  });

  add("takes each step to its host and no other", async (stage) => {
    stage.join("north", "south");
    const steps = [
      { id: "a", host: "north" },
      { id: "b", host: "south", after: "a" },
      { id: "c", after: "b" },
    ];
    await stage.launch("run", ...steps, { id: "d", host: "north", after: "c" });
    await askedAfter(stage, "run", "end d on north");
    assert.deepEqual(stage.lines("start"), ["start a on north", "start b on south", "start c", "start d on north"]);
  });

  add("does not start a worker's open step again, although the driver keeps naming it", async (stage) => {
    const steps = [
      { id: "open", host: "north", held: true },
      { id: "next", host: "north", after: "open" },
    ];
    stage.join("north");
    await stage.launch("run", ...steps);
    await stage.saw("start open on north");
    // In between it is not named, as when the store cannot be read.
    for (const named of [steps, [], steps]) {
      await stage.launch("run", ...named);
      await stage.pass("north");
    }
    stage.release("open on north");
    await stage.saw("end next on north");
    assert.deepEqual(story(stage, "start"), ["start open on north", "start next on north"]);
  });

  add("takes a step to a new host while the old one never answers, and lets hosts leave in mid-step", async (stage) => {
    stage.join("frozen", "sound");
    await stage.launch("1", { id: "taken", host: "frozen", held: true });
    await stage.launch("2", { id: "untaken", host: "absent", held: true });
    await stage.saw("start taken on frozen");
    await stage.pass();
    await stage.launch("1", { id: "taken", host: "sound" }, { id: "next", after: "taken" });
    await stage.launch("2", { id: "untaken", host: "sound" });
    await stage.saw("end taken on sound", "end next", "end untaken on sound");
    void stage.leave().then(() => stage.note("left"));
    await stage.saw("left");
  });

  return cases;
}
