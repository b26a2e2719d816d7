import { describe, expect, it } from "vitest";
import { desk } from "../support/deliveries.ts";
import { done, script } from "../support/replies.ts";
import { roles, trail, warningCodes, yard } from "../support/yard.ts";

const writes = { files: { "hello.txt": "hello\n" }, reply: done() };
const failing = (failure, times = 1) =>
  script({
    developer: [...Array.from({ length: times }, () => ({ failure: { message: "No.", ...failure } })), writes],
  });

describe("only a failure of the code gets a fixer", () => {
  it("not one of the environment, unless a person overrules that", async () => {
    const { railyard, address, run, resume } = await yard();
    const result = await run({
      agent: "test $RAILYARD_ROLE = fixer && touch mended; touch a",
      checks: ["test -f mended || pytest"],
    });
    expect([result.reason, ...roles(result)]).toEqual(["environment_failed", "developer"]);
    expect(await railyard.diagnoseRun(address(result))).toMatchObject({
      cause: "environment",
      recommendation: "diagnose_before_retry",
    });
    expect(roles(await resume(result))).toEqual(["developer"]);
    expect(await railyard.diagnoseRun(address(result))).toMatchObject({
      repeatFailureCount: 2,
      recommendation: "repair_before_retry",
    });
    const overruled = await resume(result, { answer: "The change is at fault." });
    expect([overruled.status, ...roles(overruled)]).toEqual(["succeeded", "developer", "fixer"]);
  });

  it.each([
    ["login", "provider_login", "login"],
    ["error", "provider_failed", "provider"],
  ])("not a provider's %s", async (kind, reason, cause) => {
    const { railyard, address, run, resume } = await yard();
    const result = await run({ script: failing({ kind }) });
    expect([result.reason, (await railyard.diagnoseRun(address(result))).cause]).toEqual([reason, cause]);
    expect(roles(await resume(result))).toEqual(["architect", "developer", "developer", "reviewer"]);
  });

  it.each([
    ["a port clash", "echo 'listen EADDRINUSE :::3000'; exit 1"],
    ["a time-out", "sleep 600"],
  ])("not %s that passes when it is tried again", async (_, trouble) => {
    const { box, run, configure } = await yard();
    await configure({ commandTimeoutMinutes: 0.05 });
    const tried = box.file("tried");
    const result = await run({ agent: "touch a", checks: [`test -f ${tried} || { touch ${tried}; ${trouble}; }`] });
    expect([result.status, roles(result), warningCodes(result)]).toEqual(["succeeded", ["developer"], ["flaky"]]);
  });

  it("and that second try waits until no other check runs", async () => {
    const { box, start, settled, logged, configure, railyard, address } = await yard();
    await configure({ checkSlots: 2 });
    const [gate, port] = [box.gate(), box.file("port")];
    const holder = await start({
      specs: ["One"],
      agent: "touch a",
      checks: [`touch ${port}; echo holding; ${gate.wait}; rm ${port}`],
    });
    await logged(holder, /holding/);
    const clasher = await start({
      specs: ["Two"],
      agent: "touch a",
      checks: [`! test -f ${port} || { echo EADDRINUSE; exit 1; }`],
    });
    for await (const { steps } of railyard.watchRun(address(clasher)))
      if (steps.at(-1)?.outcome === "check_retried") break;
    await gate.open();
    expect(trail(await settled(clasher)).slice(2, 4)).toEqual(["verify:check_retried", "verify:passed"]);
  });
});

describe("a wait for the provider", () => {
  it("lasts until the quota's reset, also across a restart", async () => {
    const d = await desk();
    const resetsAt = "2030-01-01T03:00:00.000Z";
    const run = await d.run({ script: failing({ kind: "quota", resetsAt }) });
    expect(run).toMatchObject({
      status: "waiting",
      reason: "quota",
      resumeAt: resetsAt,
      next: expect.stringContaining("by itself"),
    });
    expect((await d.railyard.diagnoseRun(d.address(run))).recommendation).toBe("wait_for_active_run");
    await d.restart();
    await d.pass(3 * 3600 - 1);
    expect((await d.settled(run)).status).toBe("waiting");
    await d.pass(60);
    expect(roles(await d.settled(run))).toEqual(["architect", "developer", "developer", "reviewer"]);
  });

  it("grows during an outage, and ends in a failure that names it", async () => {
    const d = await desk();
    let run = await d.run({ script: failing({ kind: "outage" }, 5) });
    for (const [minutes, at] of [
      [1, "00:01"],
      [5, "00:06"],
      [15, "00:21"],
      [30, "00:51"],
    ]) {
      expect(run.resumeAt).toBe(`2030-01-01T${at}:00.000Z`);
      await d.pass(minutes * 60);
      run = await d.settled(run);
    }
    expect(run).toMatchObject({ status: "failed", reason: "provider_outage" });
  });
});

it("ends a silent agent, tries once more, and then stops", async () => {
  const { run, configure } = await yard();
  await configure({ agentSilenceMinutes: 0.02 });
  const result = await run({ agent: "sleep 600" });
  expect([result.status, ...trail(result).slice(1)]).toEqual([
    "failed",
    "developer:agent_silent",
    "developer:agent_silent",
  ]);
});

it("leaves an agent alone that prints nothing but changes files", async () => {
  const { run, configure } = await yard();
  await configure({ agentSilenceMinutes: 0.03 });
  const result = await run({ agent: "for i in $(seq 20); do echo $i >a; sleep 0.25; done" });
  expect([result.status, ...roles(result)]).toEqual(["succeeded", "developer"]);
});

it("stops a fixer that goes back and forth, although the failure's times differ", async () => {
  const { run, configure } = await yard();
  await configure({ maxAttempts: 8 });
  const result = await run({
    agent: "grep -q x a && echo y >a || echo x >a",
    checks: ["echo failed at $(date +%T.%N); exit 1"],
  });
  expect(result).toMatchObject({ reason: "checks_failed", message: expect.stringContaining("no progress") });
  expect(roles(result)).toEqual(["developer", "fixer", "fixer"]);
});
