import fc from "fast-check";
import { expect, it } from "vitest";
import { builtInLoops } from "../loops/built-in.ts";
import { DEFAULT_MAX_VISITS } from "../loops/loop.ts";
import { defaultSettings } from "../settings/settings.ts";
import { stepKinds } from "../steps/registry.ts";
import { decide } from "./decide.ts";

const problem = { code: "question", message: "", remedy: "" };

const loops = fc
  .record({
    id: fc.constantFrom(...builtInLoops.keys()),
    maxAttempts: fc.integer({ min: 1, max: 3 }),
    onLowConfidence: fc.constantFrom("ask", "proceed"),
    approvalBeforeArchive: fc.boolean(),
    teardown: fc.constantFrom([], [{ run: "true" }]),
  })
  .map(({ id, ...settings }) => builtInLoops.get(id)({ ...defaultSettings, ...settings }));

const outcomesOf = (step) => {
  const kind = stepKinds.get(step.kind);
  return kind.outcomes(kind.config.parse(step.config));
};

/** Drives a loop by a list of dice, which is repeated. With `troubled`, steps also wait or stop, and a person resumes them. */
function play(loop, dice, troubled) {
  const attempts = [];
  let resumes = 0;
  for (let turn = 0; turn <= (resumes + 1) * loop.steps.length * DEFAULT_MAX_VISITS; turn++) {
    const next = decide({ loop, cancelRequested: false, attempts });
    const die = dice[turn % dice.length];
    if (next.kind === "ready") {
      const [step] = next.steps;
      const outcomes = outcomesOf(step);
      const trouble = troubled && resumes < 5 && die % 7 === 0 && step.id !== loop.finally;
      const result = trouble
        ? { kind: die % 2 ? "wait" : "stop", problem }
        : { kind: "outcome", outcome: outcomes[die % outcomes.length], summary: "" };
      attempts.push({ stepId: step.id, result, resolution: null });
    } else if (next.kind === "wait" || (troubled && next.status === "failed" && resumes < 5)) {
      resumes++;
      attempts.findLast(({ stepId }) => stepId !== loop.finally).resolution = {
        approved: false,
        renews: next.kind === "end",
      };
    } else return { next, attempts };
  }
  throw new Error("The loop did not end");
}

const dice = fc.array(fc.nat(100), { minLength: 1, maxLength: 40 });

it("ends every run within its limits", () => {
  fc.assert(
    fc.property(loops, dice, (loop, rolls) => {
      const { next, attempts } = play(loop, rolls, false);
      expect(next.kind).toBe("end");
      for (const { id, maxVisits = DEFAULT_MAX_VISITS } of loop.steps)
        expect(attempts.filter(({ stepId }) => stepId === id).length).toBeLessThanOrEqual(maxVisits);
    }),
    { seed: 1 },
  );
});

it("succeeds only after a pass and a commit that follow the last writer, whatever stops and resumes came between", () => {
  let successes = 0;
  fc.assert(
    fc.property(loops, dice, (loop, rolls) => {
      const { next, attempts } = play(loop, rolls, true);
      fc.pre(next.status === "succeeded");
      successes++;
      const trail = attempts.map(({ stepId, result }) => `${stepId}:${result.outcome}`).join(" ");
      const sinceLastWriter = trail.split(/(?:developer|fixer):\S+/).at(-1);
      expect(sinceLastWriter).toMatch(/verify:passed .*commit:committed/);
    }),
    { seed: 1 },
  );
  expect(successes).toBe(100);
});

it("never works in a worktree that has been torn down, and tears down before every end", () => {
  fc.assert(
    fc.property(
      loops.filter((loop) => loop.finally),
      dice,
      (loop, rolls) => {
        const steps = play(loop, rolls, true).attempts.map(({ stepId }) => stepId);
        expect(steps.at(-1)).toBe("teardown");
        expect(steps.filter((_, index) => steps[index - 1] === "teardown" && steps[index] !== "prepare")).toEqual([]);
      },
    ),
    { seed: 1 },
  );
});

it("names no step while one runs, and none but the last after a cancel", () => {
  const loop = builtInLoops.get("freestyle")(defaultSettings);
  const running = [{ stepId: "prepare", result: null, resolution: null }];
  const waiting = [{ stepId: "prepare", result: { kind: "wait", problem }, resolution: null }];
  expect(decide({ loop, cancelRequested: true, attempts: running })).toEqual({ kind: "busy" });
  expect(decide({ loop, cancelRequested: false, attempts: waiting })).toEqual({ kind: "wait", problem });
  expect(decide({ loop, cancelRequested: true, attempts: waiting })).toMatchObject({ status: "cancelled" });
});
