import { expect, it } from "vitest";
import { backlog } from "./support/autopilot.ts";

it("starts a spec from its prerequisite's code, keeps to the limit on undecided work, and goes on after each decision", async () => {
  const others = { c: {}, d: {}, e: {}, f: {}, g: {} };
  const { d, pilot } = await backlog(
    { a: {}, b: { needs: ["a"], run: "cp a.txt b.txt", priority: "high" }, ...others },
    { settings: { railLimit: 2 } },
  );
  const undecided = async () =>
    (await d.railyard.listDeliveries({ projectId: d.projectId, undecided: true })).deliveries;
  let report = await (await pilot.start()).rest();
  expect(report).toMatchObject({
    status: "waiting",
    standings: { a: "waiting", b: "queued", c: "waiting", d: "queued" },
  });
  expect([report.by.d.next, (await undecided()).length]).toEqual([expect.stringContaining("raise railLimit"), 2]);

  await d.decide(report.by.c, "discard");
  report = await pilot.rest();
  expect(report.standings).toMatchObject({ b: "waiting", c: "cancelled", d: "queued" });
  expect([report.by.b.stackedOn, (await d.get(report.by.b)).runs[0].warnings]).toEqual([pilot.ids.a, []]);

  await d.revise(report.by.a, { note: "More", agent: "touch more" });
  report = await pilot.rest();
  expect(d.repo.filesIn((await d.get(report.by.b)).head.commit)).toEqual(expect.arrayContaining(["more", "b.txt"]));

  await d.decide(report.by.a, "merge-local");
  report = await pilot.rest();
  expect(await d.get(report.by.b)).toMatchObject({
    generation: 3,
    baseBranch: "main",
    stackedOnId: null,
    head: { proof: "verified" },
  });
  expect([report.standings.d, (await undecided()).length]).toEqual(["waiting", 2]);

  // A later one takes over what this one launched, and runs the discarded spec afresh.
  report = await (await pilot.start({ accept: true })).rest();
  expect([report.status, d.repo.sh("cat [a-g].txt").split("\n").join("")]).toEqual(["done", "aacdefg"]);
});

it("holds only what depends on a failure, accepts nothing that has a warning, and retries when asked", async () => {
  const { d, pilot } = await backlog(
    {
      a: { run: 'test -f "$HOME/mended" && touch a.txt' },
      b: { needs: ["a"] },
      weak: { run: "git rm -q sum.test.js" },
      above: { needs: ["weak"] },
      free: {},
    },
    { files: { "sum.test.js": 'test("adds", () => { expect(1 + 1).toBe(2); });\n' } },
  );
  let report = await (await pilot.start({ accept: true })).rest();
  expect(report.standings).toEqual({ a: "failed", b: "blocked", weak: "waiting", above: "blocked", free: "merged" });
  expect([report.by.b.message, report.by.weak.message]).toEqual([
    "It needs #1.",
    expect.stringContaining("prove less"),
  ]);
  expect(report.cost.kind).toBe("unknown");

  d.box.at(d.box.env.HOME).write({ mended: "" });
  await pilot.call("resumeAutopilot", { retry: true });
  report = await pilot.rest();
  expect(report.standings).toEqual({ a: "merged", b: "merged", weak: "waiting", above: "blocked", free: "merged" });
});

it("pauses after each spec, across a restart, and can be cancelled", async () => {
  const { d, pilot } = await backlog({
    a: { labels: ["M1"] },
    b: { labels: ["M1"] },
    c: { labels: ["M1"] },
    other: {},
  });
  let report = await (await pilot.start({ label: "M1", pauseAfterEach: true, checks: [], accept: true })).rest();
  expect(report).toMatchObject({ status: "paused", standings: { a: "waiting", b: "queued", c: "queued" } });
  expect([report.by.a.message, report.by.other]).toEqual([expect.stringContaining("nothing was verified"), undefined]);
  await d.restart();
  await pilot.call("resumeAutopilot");
  expect((await pilot.rest()).standings).toEqual({ a: "waiting", b: "waiting", c: "queued" });
  await pilot.call("cancelAutopilot");
  report = await pilot.rest();
  expect([report.status, report.standings.c]).toEqual(["cancelled", "cancelled"]);
  await expect(pilot.call("resumeAutopilot")).rejects.toMatchObject({ code: "autopilot_ended" });
});

it("refuses a cycle by name, an empty label and a second autopilot", async () => {
  const { d, pilot } = await backlog({ a: { run: "tail -f /dev/null" }, b: { needs: ["a"] } });
  await expect(d.railyard.updateSpec({ projectId: d.projectId, specId: 1, prerequisites: [2] })).rejects.toThrow(
    "#1 needs #2 needs #1",
  );
  await expect(pilot.start({ label: "M9" })).rejects.toMatchObject({ code: "autopilot_empty" });
  await pilot.start();
  await expect(pilot.start()).rejects.toMatchObject({ code: "autopilot_running" });
  for await (const { specs } of pilot.call("watchAutopilot")) if (specs[0].standing === "running") break;
  const { specs } = await pilot.call("cancelAutopilot", { stopRuns: true });
  expect([(await d.railyard.getRun(d.address(specs[0]))).status, specs[0].standing]).toEqual(["cancelled", "failed"]);
});
