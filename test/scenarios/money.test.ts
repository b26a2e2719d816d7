import { describe, expect, it } from "vitest";
import { cliIn } from "../support/cli.ts";
import { desk } from "../support/deliveries.ts";
import { metered, worth } from "../support/metered.ts";
import { done, plan, review } from "../support/replies.ts";
import { drive, trail, warningCodes } from "../support/yard.ts";

/** It is the first of January 2030, a Tuesday, at midnight UTC. */
async function office(settings = {}, options = {}) {
  const [one, two, seat] = [metered("one"), metered("two"), metered("seat", { billing: "subscription" })];
  const d = await desk({
    plugins: [one.plugin, two.plugin, seat.plugin],
    settings: { provider: "one", loop: "freestyle", ...settings },
    ...options,
  });
  let specs = 0;
  return Object.assign(d, {
    one,
    two,
    seat,
    next: (launch) => d.run({ specs: [`Spec ${++specs}`], ...launch }),
    everywhere: (changes) => d.railyard.updateSettings({ changes }),
    cost: (query) => d.railyard.getCost({ projectId: d.projectId, ...query }),
    /** For a run that waits now, and is about to be set going. */
    async ended(run) {
      for await (const { runId, data } of d.railyard.events({ after: 0 }))
        if (runId === run.runId && ["succeeded", "failed"].includes(data.status)) break;
      return d.settled(run);
    },
  });
}

const failure = (kind, resetsAt) => () => ({ usage: undefined, failure: { kind, message: "Used up.", resetsAt } });
async function streaming({ emit, shell, signal }) {
  for (let usd = 1; usd < 100; usd++) {
    signal.throwIfAborted();
    emit({ type: "usage", usage: { inputTokens: usd * 1e6, outputTokens: 0 } });
    await shell("true");
    emit({ type: "tool_result", text: "" });
  }
}
const RESET = "2030-01-01T05:00:00.000Z";

describe("a run's own limit", () => {
  it("holds through $2 attempts, a failure, a restart and an unpriced model, and the run goes on when it is raised", async () => {
    const o = await office({ maxAttempts: 9 });
    o.one.turns.push(
      undefined,
      () => ({ failure: { kind: "error", message: "Oops" } }),
      () => ({ model: "unpriced" }),
    );
    const failed = await o.next({ maxCostUsd: 5, checks: ["test $(wc -l <work) -ge 5"] });
    expect(failed).toMatchObject({ status: "failed", cost: { kind: "estimated", usd: 4 } });
    await o.restart();
    const waiting = await o.resume(failed);
    expect(waiting).toMatchObject({
      status: "waiting",
      reason: "budget",
      cost: { kind: "lower_bound", usd: 4 },
      next: expect.stringContaining("--max-cost 12"),
    });
    expect([waiting.calls.map(({ microUsd }) => microUsd), warningCodes(waiting)]).toEqual([
      [2e6, 2e6, null],
      ["old_failures"],
    ]);
    expect(o.one.requests.map(({ maxCostUsd }) => maxCostUsd)).toEqual([5, 3, 1]);
    expect(await o.resume(waiting, { maxCostUsd: 12 })).toMatchObject({
      status: "succeeded",
      warnings: [{ code: "budget_uncertain" }],
    });
  });

  it("ends a call that streams past it, and counts what was seen", async () => {
    const o = await office();
    o.one.turns.push(streaming);
    expect(await o.next({ maxCostUsd: 2.5 })).toMatchObject({
      reason: "budget",
      cost: { kind: "lower_bound", usd: 3 },
      calls: [{ status: "interrupted" }],
    });
  });

  it("lets a call finish whose last request crosses it", async () => {
    const o = await office();
    o.one.turns.push(async ({ emit, shell }) => {
      emit({ type: "usage", usage: worth(2) });
      await shell("echo Done");
    });
    expect((await o.next({ maxCostUsd: 1 })).status).toBe("succeeded");
  });

  it("is refused in dollars for an unpriced model, which takes one in tokens, or the operator's price", async () => {
    const o = await office();
    await expect(o.next({ model: "unpriced", maxCostUsd: 5 })).rejects.toThrow(
      /no price for unpriced.*--max-tokens or --max-minutes/,
    );
    await expect(o.next({ agent: "true", maxTokens: 5 })).rejects.toThrow(/reports no tokens.*--max-minutes/);
    const waiting = await o.next({ model: "unpriced", maxTokens: 3e6, checks: ["false"] });
    expect(waiting).toMatchObject({
      reason: "budget",
      cost: { kind: "unknown" },
      calls: [{}, {}],
      next: expect.stringContaining("--max-tokens"),
    });
    await o.everywhere({ "prices.one": [{ model: "unpriced", input: 3, output: 3 }] });
    expect((await o.next({ model: "unpriced", maxCostUsd: 5 })).cost).toEqual({ kind: "estimated", usd: 6 });
    expect((await o.settled(waiting)).cost.kind).toBe("unknown");
  });

  it("in minutes ends a call of any provider", async () => {
    const o = await office();
    const run = await o.start({ agent: "test -f a || { touch a; echo waiting; sleep 600; }", maxMinutes: 1 });
    await o.logged(run, /waiting/);
    for (let second = 0; second < 60; second++) o.tick(1);
    expect(await o.settled(run)).toMatchObject({
      reason: "budget",
      message: expect.stringContaining("limit of 1 minutes"),
    });
    await expect(o.resume(run)).rejects.toThrow("--max-minutes 2");
    expect((await o.resume(run, { maxMinutes: 2 })).status).toBe("succeeded");
  });
});

describe("a budget for a period", () => {
  it("makes runs wait until it is raised, or until midnight in the stated time zone, across a restart", async () => {
    const o = await office({ "budget.day": 2 });
    await o.everywhere({ timeZone: "Asia/Tokyo" });
    await o.next();
    const second = await o.next();
    expect(second).toMatchObject({
      reason: "budget",
      resumeAt: "2030-01-01T15:00:00.000Z",
      calls: [],
      message: expect.stringContaining("Asia/Tokyo"),
    });
    await o.configure({ "budget.day": 4 });
    expect((await o.ended(second)).status).toBe("succeeded");
    const third = await o.next();
    await o.restart();
    await o.pass(15 * 3600);
    expect([third.reason, (await o.ended(third)).status]).toEqual(["budget", "succeeded"]);
  });

  it("for all projects counts each of them, and the run waits for the period that ends last", async () => {
    const o = await office({ "budget.day": 2 });
    await o.everywhere({ "budget.week": 4, "budget.month": 100 });
    const other = await drive(o.railyard, o.box.repository(undefined, { name: "other" }));
    await other.run({ provider: "two", loopId: "freestyle" });
    await o.next();
    expect(await o.next()).toMatchObject({
      resumeAt: "2030-01-07T00:00:00.000Z",
      next: expect.stringContaining("--global budget.week"),
    });
    expect((await o.cost()).budgets.map(({ scope, period, spent }) => `${scope} ${period} ${spent.usd}`)).toEqual([
      "project day 2",
      "overall week 4",
      "overall month 4",
    ]);
  });

  it("counts calls in flight, so that runs in parallel do not all take the last room", async () => {
    const o = await office({ "budget.day": 5 });
    const runs = await o.runAll({ specs: ["A", "B", "C", "D", "E", "F"], parallel: 6 });
    expect([o.one.requests.length, runs.filter(({ reason }) => reason === "budget").length]).toEqual([3, 3]);
  });

  it("ends a call that outlasts its day at that day's budget, and goes on with the next", async () => {
    const o = await office({ "budget.day": 2.5 });
    o.tick(86_390);
    o.one.turns.push(async (context) => {
      o.tick(20);
      await streaming(context);
    });
    expect((await o.next()).calls.map(({ microUsd, startedAt }) => [microUsd, startedAt.slice(0, 10)])).toEqual([
      [3e6, "2030-01-01"],
      [2e6, "2030-01-02"],
    ]);
  });

  it("lets a run go on whose provider stopped at a cap that has been raised meanwhile", async () => {
    const o = await office({ "budget.day": 1 });
    o.one.turns.push(() =>
      o.configure({ "budget.day": 100 }).then(() => ({ failure: { kind: "budget", message: "Capped" } })),
    );
    expect([(await o.next()).status, ...o.one.requests.map(({ maxCostUsd }) => maxCostUsd)]).toEqual([
      "succeeded",
      1,
      98,
    ]);
  });

  it("counts a subscription's call that turns out to be billed to a key", async () => {
    const o = await office({ "budget.day": 1, provider: "seat" });
    o.seat.turns.push(({ emit }) => void emit({ type: "billing", billing: "api" }));
    const run = await o.next({ checks: ["false"] });
    expect([run.reason, run.billing, warningCodes(run)]).toEqual([
      "budget",
      "api",
      ["billing_changed", "old_failures"],
    ]);
  });

  it("admits an unpriced model and shows a lower bound, and leaves a subscription out unless told", async () => {
    const o = await office({ "budget.day": 3 });
    for (const launch of [{ provider: "seat" }, { provider: "seat" }, { model: "unpriced" }, {}])
      expect((await o.next(launch)).status).toBe("succeeded");
    expect(await o.cost()).toMatchObject({
      total: { cost: { kind: "lower_bound", usd: 2 }, apiEquivalent: { kind: "estimated", usd: 4 } },
      budgets: [{ spent: { kind: "lower_bound", usd: 2 } }],
    });
    await o.everywhere({ "budget.subscriptions": true });
    expect((await o.next({ provider: "seat" })).reason).toBe("budget");
  });
});

describe("a quota", () => {
  it("holds its provider for eight runs across a restart, uses no attempts, and lets others go on", async () => {
    const o = await office({ agentSlots: 1 });
    o.one.turns.push(({ emit }) => {
      emit({ type: "quota", window: { name: "five_hour", status: "exhausted", resetsAt: RESET } });
      return failure("quota", RESET)();
    });
    const runs = await o.runAll({ specs: "A B C D E F G H".split(" ") });
    expect(new Set(runs.map(({ reason, resumeAt }) => `${reason} ${resumeAt}`))).toEqual(new Set([`quota ${RESET}`]));
    expect([o.one.requests.length, ...trail(runs[7])]).toEqual([1, "prepare:ready"]);
    await o.restart();
    expect((await o.next({ provider: "two" })).status).toBe("succeeded");
    const quotas = async () => (await o.railyard.listProviders()).providers.find(({ id }) => id === "one").quotas;
    expect(await quotas()).toMatchObject([{ heldUntil: RESET, windows: [{ name: "five_hour" }] }]);
    await o.pass(5 * 3600 - 1);
    expect(o.one.requests).toHaveLength(1);
    await o.pass(60);
    for (const run of runs) expect((await o.ended(run)).status).toBe("succeeded");
    expect([o.one.requests.length, await quotas()]).toEqual([9, []]);
  });

  it("hands over to a fallback, in a session of its own, which is reported", async () => {
    const o = await office({ "fallback.provider": "two" });
    o.one.turns.push(failure("quota", RESET));
    const run = await o.next();
    expect([run.status, run.calls.map(({ provider }) => provider), warningCodes(run)]).toEqual([
      "succeeded",
      ["one", "two"],
      ["fallback_used"],
    ]);
    expect(o.two.requests[0]).toMatchObject({
      sessionId: null,
      prompt: expect.stringContaining("Summary of the work so far"),
    });
    o.two.turns.push(failure("quota", "2030-01-02T00:00:00.000Z"));
    expect(await o.next()).toMatchObject({ reason: "quota", resumeAt: RESET });
  });

  it("that an agent prints with exit 0 is a wait, and talk of limits is not", async () => {
    const o = await office();
    const talker = await o.next({
      agent: "touch a; echo 'I added a retry for when the usage limit is reached (429).'",
    });
    const stopped = await o.next({ agent: `echo "You've hit your limit · resets 3pm (UTC)"` });
    expect([talker.status, stopped.status, stopped.reason]).toEqual(["succeeded", "waiting", "quota"]);
  });

  it("whose reset is always a second away is not tried for ever", async () => {
    const o = await office();
    let now = Date.parse("2030-01-01T00:00:00Z");
    o.one.turns.push(
      ...Array.from({ length: 9 }, () => () => failure("rate_limit", new Date(now + 1000).toISOString())()),
    );
    const waits = [];
    for (let run = await o.next(); run.resumeAt !== null; run = await o.settled(run)) {
      waits.push((Date.parse(run.resumeAt) - now) / 1000);
      now = Date.parse(run.resumeAt);
      await o.pass(waits.at(-1));
    }
    expect(waits).toEqual([1, 1, 900, 1800]);
  });

  it("is tried again at once if a person says so", async () => {
    const o = await office();
    o.one.turns.push(failure("quota", RESET));
    const [first, second] = [await o.next(), await o.next()];
    expect([(await o.resume(first)).status, (await o.ended(second)).status]).toEqual(["succeeded", "succeeded"]);
  });
});

it("a provider that is switched off takes no launch, and its runs wait until it is on", async () => {
  const o = await office();
  const turn = (on) => o.railyard.switchProvider({ providerId: "one", on });
  o.one.turns.push(() => turn(false).then(() => ({})));
  const run = await o.next({ checks: ["test $(wc -l <work) = 2"] });
  expect(run).toMatchObject({
    status: "waiting",
    reason: "provider_off",
    next: expect.stringContaining("providers on one"),
  });
  await expect(o.next()).rejects.toThrow("one is switched off");
  expect((await o.next({ fallback: { provider: "two" } })).status).toBe("succeeded");
  await turn(true);
  expect((await o.ended(run)).status).toBe("succeeded");
});

it("gives each role its own provider, model and key, and the fixer follows the developer", async () => {
  const o = await office(
    { loop: "implement", model: "unpriced", effort: "low", "providerVariables.seat": ["CLOUD_KEY"] },
    { env: { ONE_KEY: "1", TWO_KEY: "2", SEAT_KEY: "3", CLOUD_KEY: "4" } },
  );
  const replies = (...all) => all.map((reply) => () => ({ reply }));
  o.one.turns.push(...replies(plan()));
  o.two.turns.push(...replies(done(), done()));
  o.seat.turns.push(...replies(review()));
  await expect(o.next({ roles: { reviwer: { provider: "seat" } } })).rejects.toThrow(/no role "reviwer".*reviewer/);
  const run = await o.next({
    roles: { developer: { provider: "two", model: "short" }, reviewer: { provider: "seat" } },
    checks: ["test $(wc -l <work) = 2"],
  });
  expect(run.calls.map(({ role, provider, model, billing }) => [role, provider, model, billing].join(" "))).toEqual([
    "architect one unpriced api",
    "developer two priced api",
    "fixer two priced api",
    "reviewer seat priced subscription",
  ]);
  const given = ({ requests }) => [
    requests[0].effort,
    ...Object.keys(requests[0].env).filter((name) => name.endsWith("_KEY")),
  ];
  expect([o.one, o.two, o.seat].map(given)).toEqual([
    ["low", "ONE_KEY"],
    [null, "TWO_KEY"],
    [null, "SEAT_KEY", "CLOUD_KEY"],
  ]);
  expect(o.two.requests[1]).toMatchObject({ sessionId: "two-0", sessionUsage: worth(2) });
});

it("names a provider that throws, counts what it was seen to spend, and harms no other run", async () => {
  const o = await office();
  o.one.turns.push(
    ({ emit }) => {
      emit({ type: "usage", usage: worth(1) });
      throw new Error("boom");
    },
    () => ({ usage: { inputTokens: -1 }, costUsd: Number.NaN }),
  );
  expect(await o.next()).toMatchObject({
    reason: "provider_failed",
    message: 'The provider "one" broke: boom',
    cost: { kind: "lower_bound", usd: 1 },
  });
  expect(await o.next()).toMatchObject({ status: "succeeded", cost: { kind: "unknown" } });
});

it("gives up on a provider that ignores a cancel", async () => {
  const o = await office();
  o.one.turns.push(({ emit, signal }) => {
    signal.addEventListener("abort", () => queueMicrotask(() => o.tick(10)));
    emit({ type: "text", text: "deaf" });
    return new Promise(() => {});
  });
  const run = await o.start({});
  await o.logged(run, /deaf/);
  expect((await o.railyard.cancelRun(o.address(run))).status).toBe("cancelled");
});

it("reports spend by day, provider, model, role and spec, and the cost of a merged spec, as text, CSV and JSON", async () => {
  const o = await office();
  const together = await o.runAll({ specs: ['=cmd("a,b")', "Plain"], together: true });
  await o.pass(86_400);
  o.one.turns.push(() => ({ costUsd: 0.000003 }));
  await o.decide(await o.revise(together[0], { note: "More" }), "merge-local");
  await o.next({ provider: "two", model: "unpriced" });
  await o.next({ provider: "seat" });
  const rows = async (by) => (await o.cost({ by })).rows.map(({ name, cost }) => `${name}: ${cost.kind} ${cost.usd}`);
  expect(await rows("day")).toEqual(["2030-01-01: estimated 4", "2030-01-02: lower_bound 0.000003"]);
  expect(await rows("provider")).toEqual(["one: estimated 4.000003", "seat: none 0", "two: unknown null"]);
  expect(await rows("model")).toEqual(["priced: estimated 4.000003", "unpriced: unknown null"]);
  expect(await rows("role")).toEqual(["developer: lower_bound 4.000003"]);
  expect((await rows("spec")).slice(0, 2)).toEqual([
    '#1 =cmd("a,b"): estimated 2.000002',
    "#2 Plain: estimated 2.000001",
  ]);
  expect(await o.cost()).toMatchObject({ mergedSpecs: 2, costPerMergedSpec: { kind: "lower_bound", usd: 3.000002 } });
  const first = await o.railyard.listCalls({ limit: 3 });
  expect([first.calls.length, (await o.railyard.listCalls({ after: first.nextAfter })).calls.length]).toEqual([3, 2]);
  await o.railyard.close();

  const cli = cliIn(o.box, o.repo.path);
  const cost = (...flags) => cli(["cost", "--from", "2030-01-01", "--to", "2030-01-02", ...flags]);
  expect((await cost("--by", "provider")).stdout).toMatch(
    /UTC time[\s\S]*seat +1 +2,000,000 +- +about \$2.00\n.*unknown[\s\S]*2 specs merged: at least/,
  );
  expect((await cost("--by", "spec", "--csv")).stdout).toContain(
    ',"#1 =cmd(""a,b"")",2,3000000,0,0,0,2.000002,estimated,0,none\r\n',
  );
  expect((await cost("--calls")).stdout).toMatch(/,two,unpriced,api,completed,3,2000000,0,0,0,,unknown\r\n/);
  expect([(await cost("--calls", "--json")).json.calls.length, (await cli(["cost", "--from", "soon"])).code]).toEqual([
    5, 64,
  ]);
});

it("reports anew after each call, merge and change of the time zone", async () => {
  const o = await office();
  const standing = async () => {
    const { rows, total, mergedSpecs } = await o.cost();
    return [rows.map(({ key }) => key), total.calls, mergedSpecs];
  };
  expect(await standing()).toEqual([[], 0, 0]);
  const first = await o.next();
  expect(await standing()).toEqual([["2030-01-01"], 1, 0]);
  await o.next();
  expect(await standing()).toEqual([["2030-01-01"], 2, 0]);
  await o.pass(86_400);
  await o.decide(first, "merge-local");
  expect(await standing()).toEqual([["2030-01-01"], 2, 1]);
  await o.everywhere({ timeZone: "America/New_York" });
  expect(await standing()).toEqual([["2029-12-31"], 2, 1]);
});
