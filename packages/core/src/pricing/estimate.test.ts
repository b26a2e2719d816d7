import fc from "fast-check";
import { expect, it } from "vitest";
import { totalCost } from "./cost.ts";
import { costOf, findPrice } from "./estimate.ts";

const usage = (inputTokens, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0) => ({
  inputTokens,
  outputTokens,
  cacheReadTokens,
  cacheWriteTokens,
});
const prices = [
  { model: "big-*", input: 9, output: 9 },
  {
    model: "big-2",
    input: 2,
    output: 12,
    cacheRead: 0.2,
    cacheWrite: 2.5,
    longContext: { above: 200_000, input: 4, output: 18, cacheRead: 0.4 },
  },
  { model: "*small*", input: 1, output: 5 },
  { model: "*small*", input: 3, output: 5, from: "2030-06-01" },
];
const call = { model: "big-2", startedAt: "2030-01-01T00:00:00.000Z", status: "completed" };
const cost = (spend, fields) => costOf(spend, [prices], { ...call, ...fields });

it("prices each kind of token at its own rate, and lets a reported cost win, also when it is zero", () => {
  expect(cost({ usage: usage(1000, 100, 10_000, 400) })).toEqual({
    microUsd: 2000 + 1200 + 2000 + 1000,
    costKind: "estimated",
  });
  expect(cost({ usage: usage(1000), costUsd: 0 })).toEqual({ microUsd: 0, costKind: "reported" });
});

it("applies a long-context rate to the whole of one request, and never to a sum of small ones", () => {
  const request = (...tokens) => ({ usage: usage(...tokens), oneRequest: true });
  expect(cost({ portions: [request(100_000, 10, 100_000)] }).microUsd).toBe(200_000 + 120 + 20_000);
  expect(cost({ portions: [request(100_001, 10, 100_000)] }).microUsd).toBe(400_004 + 180 + 40_000);
  expect(cost({ usage: usage(300_000) }).microUsd).toBe(600_000);
});

it("prices by the model that answered, at the price of the call's day", () => {
  const spend = { usage: usage(1000), model: "a-small-one" };
  expect([cost(spend), cost(spend, { startedAt: "2030-06-01T00:00:00.000Z" })].map(({ microUsd }) => microUsd)).toEqual(
    [1000, 3000],
  );
});

it("prefers an exact id to a pattern, minds letter case, and prefers the operator's list to both", () => {
  const input = (model, ...lists) => findPrice([...lists, prices], model, call.startedAt)?.input;
  expect([
    input("big-2"),
    input("big-3"),
    input("BIG-2"),
    input("big-2", [{ model: "*", input: 0, output: 0 }]),
  ]).toEqual([2, 9, undefined, 0]);
});

it("leaves unknown what it cannot price, and makes a total with it a lower bound", () => {
  const [whole, unpriced, empty] = [
    cost({ usage: usage(1000) }),
    cost({ usage: usage(1000), model: "other" }),
    cost({ usage: usage(0) }),
  ];
  const killed = cost({ usage: usage(1000) }, { status: "interrupted" });
  const mixed = cost({ portions: [{ usage: usage(1000) }, { usage: usage(1000), model: "other" }] });
  expect([unpriced.microUsd, empty.microUsd, killed.costKind, mixed.costKind]).toEqual([
    null,
    null,
    "partial",
    "partial",
  ]);
  expect([[whole, cost({ costUsd: 1 })], [whole, unpriced], [killed], [unpriced]].map(totalCost)).toEqual([
    { kind: "estimated", usd: 1.002 },
    { kind: "lower_bound", usd: 0.002 },
    { kind: "lower_bound", usd: 0.002 },
    { kind: "unknown", usd: null },
  ]);
});

it("gives the same whole number of micro-dollars however the usage is split", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 1e9 }), { minLength: 1 }), (reads) => {
      const all = reads.reduce((sum, some) => sum + some);
      const split = cost({ portions: reads.map((some) => ({ usage: usage(0, 0, some) })) });
      expect(split.microUsd).toBe(Math.round(all / 5));
    }),
    { seed: 1 },
  );
});
