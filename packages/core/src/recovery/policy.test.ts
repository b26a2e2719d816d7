import fc from "fast-check";
import { expect, it } from "vitest";
import { causeOf, recommend, recommendations } from "./policy.ts";

const calm = {
  scopeLost: null,
  unsettled: false,
  repairing: false,
  interrupted: false,
  repeatFailureCount: null,
};
const situation = ({ status, code, resumeAt = null, ...rest }) => ({
  ...calm,
  ...rest,
  run: { id: "R", deliveryId: "D", status, resumeAt, problem: code ? { code, message: "", remedy: "" } : null },
});

const rows = [
  [
    "inspect_saved_evidence",
    "railyard evidence R",
    { status: "failed", scopeLost: "It is gone.", repeatFailureCount: 5 },
  ],
  ["wait_for_active_run", "railyard logs R --follow", { status: "running", repeatFailureCount: 5 }],
  ["wait_for_active_run", "railyard runs R", { status: "waiting", code: "quota", resumeAt: "2030-01-01T00:00:00Z" }],
  ["prepare_delivery", "railyard settle R", { status: "succeeded", unsettled: true }],
  ["inspect_delivery", "railyard review D", { status: "succeeded" }],
  ["answer_question", 'railyard answer R "…"', { status: "waiting", code: "question" }],
  ["inspect_and_approve", "railyard resume R --approve", { status: "waiting", code: "approval" }],
  [
    "repair_before_retry",
    "railyard repair R inspect",
    { status: "failed", code: "checks_failed", repeatFailureCount: 2, interrupted: true },
  ],
  ["repair_before_retry", "railyard resume R", { status: "failed", code: "provider_login", repeatFailureCount: 2 }],
  [
    "inspect_interrupted_writes",
    "railyard repair R diff",
    { status: "waiting", code: "interrupted", interrupted: true },
  ],
  ["diagnose_before_retry", "railyard resume R", { status: "failed", code: "checks_failed", repeatFailureCount: 1 }],
  [
    "diagnose_before_retry",
    "railyard resume R --max-cost 3",
    { status: "waiting", code: "budget", raise: "--max-cost 3" },
  ],
];

it.each(rows)("recommends %s, with `%s`", (recommendation, command, given) => {
  expect(recommend(situation(given))).toMatchObject({ recommendation, command });
});

it("reaches all nine, gives a reason, and never sends anyone to change a run that is under way or has succeeded", () => {
  const reached = new Set();
  const situations = fc.record({
    status: fc.constantFrom("queued", "running", "waiting", "succeeded", "failed", "cancelled"),
    code: fc.constantFrom(undefined, "question", "approval", "budget", "checks_failed", "provider_login"),
    scopeLost: fc.option(fc.constant("It is gone."), { freq: 2 }),
    unsettled: fc.boolean(),
    interrupted: fc.boolean(),
    repeatFailureCount: fc.option(fc.nat(3)),
  });
  fc.assert(
    fc.property(situations, (given) => {
      const { recommendation, reason, command } = recommend(situation(given));
      reached.add(recommendation);
      expect(reason).toMatch(/\.$/);
      expect(`${given.status}: ${command}`).not.toMatch(/^(queued|running|succeeded): .*(resume|repair|answer)/);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(reached).toEqual(new Set(recommendations));
});

it("tells the four causes apart", () => {
  const codes = [
    "checks_failed",
    "environment_failed",
    "setup_failed",
    "provider_outage",
    "provider_login",
    "question",
  ];
  expect(codes.map(causeOf)).toEqual(["code", "environment", "environment", "provider", "login", null]);
});
