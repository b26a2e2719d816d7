import fc from "fast-check";
import { expect, it } from "vitest";
import { agent, loopOf, shell, twoBranches } from "../../../../test/support/loops.ts";
import { decide } from "../runs/decide.ts";
import { visitLimit } from "../runs/guards.ts";
import { defaultSettings } from "../settings/settings.ts";
import { offeredKinds } from "../steps/offered.ts";
import { stepKinds } from "../steps/registry.ts";
import { builtInLoops } from "./built-in.ts";
import { compileLoop } from "./compile.ts";
import { fixedConstants } from "./constants.ts";
import { definitionSchema } from "./definition.ts";
import { parseLoopFile, renderLoopFile } from "./file.ts";
import { commands } from "./prompts/commands.ts";
import { withStrongRepair } from "./strong-repair.ts";
import { fillTemplate } from "./template.ts";
import { outcomesOf, validateLoop } from "./validate.ts";

const vocabulary = { kinds: offeredKinds([]), constants: fixedConstants };
const errorsOf = (loop) => validateLoop(loop, vocabulary);
const codesOf = (loop) => [...new Set(errorsOf(loop).map(({ code }) => code))].toSorted((a, b) => a.localeCompare(b));

it("lists all of a graph's errors together", () => {
  const steps = [
    { id: "a", kind: "start", config: {} },
    { id: "a", kind: "start", config: {} },
    { id: "b", kind: "magic", config: {} },
    { id: "c", kind: "agent", config: { role: "no role", prompt: "{{nonsense}}" } },
    { id: "d", kind: "verify", config: {} },
  ];
  const edges = [
    { from: "a", on: "ready", to: "d" },
    { from: "a", on: "ready", to: "d" },
    { from: "a", on: "ready", to: "nowhere" },
    { from: "d", on: "maybe", to: "b" },
  ];
  expect(codesOf({ steps, edges })).toEqual([
    "DANGLING_EDGE",
    "DEAD_END",
    "DUPLICATE_EDGE",
    "DUPLICATE_NODE",
    "INVALID_BRANCH",
    "INVALID_CONFIG",
    "INVALID_NODE",
    "MULTIPLE_START",
    "NO_END",
    "ORPHAN_NODE",
    "UNKNOWN_TOKEN",
    "UNSUPPORTED_BRANCHING",
  ]);
});

it.each([...builtInLoops.keys()])("accepts %s, and refuses it without any one of its edges or steps", (id) => {
  const loop = builtInLoops.get(id)(defaultSettings);
  expect(errorsOf(loop)).toEqual([]);
  for (const part of ["edges", "steps"])
    for (const index of loop[part].keys())
      expect(codesOf({ ...loop, [part]: loop[part].toSpliced(index, 1) })).not.toEqual([]);
});

it("accepts every command, and every kind's example", () => {
  for (const name of commands.keys())
    expect(errorsOf(loopOf({ a: agent("x", "done", `{{cmd:${name}}}`) }))).toEqual([]);
  for (const { config, example } of vocabulary.kinds.values()) expect(config.safeParse(example).error).toBeUndefined();
});

it.each([
  ["share a step", { docs: agent("writer", "code") }, /"code" is in the branch "right".* and in the branch "left"/],
  ["end the run", { docs: agent("writer", "done") }, /a branch ends at its join/],
  ["lead back", { docs: agent("writer", "split") }, /cannot be nested or lead back/],
  [
    "commit",
    { docs: ["commit", {}, { committed: "join", changed: "join", rejected: "join" }] },
    /only the joined work/,
  ],
  ["never meet", { docs: agent("writer", "failed") }, /No path leads from the branch "right"/],
  [
    "are entered after the join",
    { join: ["join", {}, { merged: "done", conflicted: "code", failed: "failed" }] },
    /the rest of the loop/,
  ],
])("refuses branches that %s", (_, changed, message) => {
  expect(errorsOf(loopOf(twoBranches()))).toEqual([]);
  expect(errorsOf(loopOf({ ...twoBranches(), ...changed }))).toContainEqual(
    expect.objectContaining({ code: "INVALID_BRANCH", message: expect.stringMatching(message) }),
  );
});

const WRITERS = ["agent", "shell", "plan", "join"];
const KINDS = [...vocabulary.kinds.keys()].filter((kind) => !["start", "end", "join"].includes(kind));
const IN_BRANCHES = KINDS.filter((kind) => !["parallel", "commit", "archive"].includes(kind));
const dice = fc.array(fc.nat(1000), { minLength: 5, maxLength: 60 });
const roller = (rolls) => {
  let turn = 0;
  return (choices) => choices[rolls[turn++ % rolls.length] % choices.length];
};

/** A chain of steps of any kinds, in which each one's first outcome leads on and the others lead anywhere that is legal. */
const validLoops = fc
  .tuple(fc.array(fc.constantFrom(...KINDS), { minLength: 1, maxLength: 7 }), dice, fc.integer({ min: 1, max: 4 }))
  .map(([kinds, rolls, maxIterations]) => {
    const pick = roller(rolls);
    const steps = {};
    function put(id, kind, next, others) {
      const { example } = vocabulary.kinds.get(kind);
      const [first, ...rest] = outcomesOf({ kind, config: example }, vocabulary.kinds);
      const targets = (on) => others.filter((to) => on !== "continue" || !["done", "failed"].includes(to));
      steps[id] = [kind, example, { [first]: next, ...Object.fromEntries(rest.map((on) => [on, pick(targets(on))])) }];
    }
    const trunk = kinds.map((_, index) => `s${index}`);
    for (const [index, id] of trunk.entries()) {
      const [next, anywhere] = [trunk[index + 1] ?? "done", [...trunk, "done", "failed"]];
      if (kinds[index] !== "parallel") put(id, kinds[index], next, anywhere);
      else {
        steps[id] = ["parallel", { branches: ["a", "b"] }, { a: `${id}a`, b: `${id}b` }];
        for (const own of [`${id}a`, `${id}b`]) put(own, pick(IN_BRANCHES), `${id}join`, [own, `${id}join`, "failed"]);
        put(`${id}join`, "join", next, anywhere);
      }
    }
    return definitionSchema.parse(loopOf(steps, { limits: { maxIterations } }));
  });

/** Plays a graph with the engine's own rules, and each branch too. The dice choose the outcomes. */
function play(loop, pick) {
  const attempts = [];
  for (;;) {
    const next = decide({ loop, cancelRequested: false, attempts });
    expect(["ready", "end"]).toContain(next.kind);
    expect(next.problem?.code).not.toBe("invalid_loop");
    if (next.kind === "end") return { ...next, attempts };
    const [step] = next.steps;
    const kind = stepKinds.get(step.kind);
    const parts = (loop.forks ?? []).filter(({ stepId }) => stepId === step.id).map((fork) => play(fork.loop, pick));
    const outcome = parts.length > 0 ? "forked" : pick(kind.outcomes(kind.config.parse(step.config)));
    const facts = step.kind === "decider" ? { verdict: outcome } : {};
    const result =
      step.rescue && pick([true, false, false, false, false])
        ? { kind: "stop", problem: { code: "invalid_reply" } }
        : { kind: "outcome", outcome, summary: "", facts };
    attempts.push({ stepId: step.id, step, result, resolution: null });
    // The step that tears down, and one whose strong twin takes over.
    if (attempts.length > visitLimit(loop) + 2) throw new Error("The loop has outrun its bound");
  }
}

it("ends every valid graph within its bounds, and in success only with a commit after the last writer", () => {
  const seen = new Set();
  fc.assert(
    fc.property(validLoops, dice, fc.boolean(), fc.boolean(), (definition, rolls, strong, tearsDown) => {
      expect(errorsOf(definition)).toEqual([]);
      const compiled = compileLoop("x", definition, vocabulary, { teardown: tearsDown ? [{ run: "true" }] : [] });
      const { status, problem, attempts } = play(strong ? withStrongRepair(compiled) : compiled, roller(rolls));
      seen.add(problem?.code ?? status);

      const counted = (test) => attempts.filter(test).length;
      expect(counted(({ result }) => result.facts?.verdict === "continue")).toBeLessThanOrEqual(
        definition.limits.maxIterations,
      );
      expect(counted(({ step }) => step.config.strong)).toBeLessThanOrEqual(1);
      const sinceWriter = attempts.slice(attempts.findLastIndex(({ step }) => WRITERS.includes(step.kind)) + 1);
      const isClosed = sinceWriter.some(({ result }) => ["committed", "no_changes"].includes(result.outcome));
      expect(status === "failed" || isClosed).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(["succeeded", "max_iterations", "loop_failed"]));
});

const added = (loop, id, kind, config) => loop.steps.push({ id, kind, config });
/** Each spoils a loop in one way, and gives the step that the error has to name. */
const FAULTS = {
  MULTIPLE_START: (loop) => added(loop, "again", "start", {}) && "again",
  INVALID_NODE: (loop) => added(loop, "odd", "magic", {}) && "odd",
  DUPLICATE_NODE: (loop) => added(loop, "S0", "verify", {}) && "S0",
  ORPHAN_NODE: (loop) => added(loop, "alone", "end", { outcome: "success" }) && "alone",
  UNKNOWN_TOKEN: (loop) => added(loop, "typo", "agent", { prompt: "{{spec.titel}}", role: 1 }) && "typo",
  INVALID_CONFIG: (loop) => Object.assign(loop.steps[1], { config: { ...loop.steps[1].config, colour: "red" } }).id,
  DEAD_END: (loop) => loop.edges.splice(1, 1)[0].from,
  DUPLICATE_EDGE: (loop) => loop.edges.push({ ...loop.edges[0] }) && "start",
  DANGLING_EDGE: (loop) => loop.edges.push({ from: "ghost", on: "done", to: "s0" }) && "s0",
  INVALID_BRANCH: (loop) => loop.edges.push({ from: "done", on: "next", to: "s0" }) && "done",
  UNSUPPORTED_BRANCHING: (loop) => loop.edges.push({ from: "start", on: "ready", to: "done" }) && "start",
  NO_END: (loop) => {
    for (const step of loop.steps) if (step.kind === "end") Object.assign(step, { kind: "verify", config: {} });
    return null;
  },
};

it("refuses every invalid graph with all of its errors, each on its step", () => {
  fc.assert(
    fc.property(validLoops, fc.subarray(Object.keys(FAULTS), { minLength: 1 }), (valid, faults) => {
      const loop = structuredClone(valid);
      const expected = faults.map((code) => expect.objectContaining({ code, stepId: FAULTS[code](loop) }));
      expect(errorsOf(loop)).toEqual(expect.arrayContaining(expected));
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("reads back every file that it writes", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary", minLength: 1 }),
    fc.constantFrom("yes", "null", " a\n\n b\r\n", "1.0", "#x"),
  );
  fc.assert(
    fc.property(validLoops, text, (valid, run) => {
      const steps = [...valid.steps, { id: "no", kind: "shell", config: { run }, at: { x: 1, y: 2.5 } }];
      const definition = { ...valid, steps };
      expect(parseLoopFile(renderLoopFile("mine", definition))).toEqual({ id: "mine", definition });
    }),
    { seed: 1, numRuns: 50 },
  );
});

it.each(["{{steps.nobody.output}}", "{{const:NONE}}", "{{cmd:dance}}", "{{ toString }}", "{{}}"])(
  "knows no %s",
  (token) => {
    expect(codesOf(loopOf({ a: agent("x", "done", token) }))).toEqual(["UNKNOWN_TOKEN"]);
    expect(codesOf(loopOf({ a: shell(`echo ${token}`) }))).toEqual(["UNKNOWN_TOKEN"]);
    expect(codesOf(loopOf({ a: agent("x", "done", `\\${token}`) }))).toEqual([]);
  },
);

it("fills a template without reading a value as one", async () => {
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom("{{plan}}", "$&", "$1", "\n\n")))
    .map((parts) => `x${parts.join("")}`);
  await fc.assert(
    fc.asyncProperty(text, async (spec) => {
      expect(
        await fillTemplate("<{{spec}}>\n\n{{plan}}\n\nend \\{{spec}}", (token) => (token === "spec" ? spec : "")),
      ).toBe(`<${spec}>\n\nend {{spec}}`);
    }),
    { seed: 1 },
  );
});
