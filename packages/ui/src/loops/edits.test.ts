import { expect, it } from "vitest";
import { addStep, connect, isSame, removeEdge, removeStep, renameStep, whyNotRename } from "./edits.ts";
import { textOf, valueIn } from "./field-values.ts";
import { noHistory, record, redo, undo } from "./history.ts";

const step = (id, config = {}) => ({ id, kind: "shell", config });
const loop = {
  steps: [step("start"), step("lint"), step("done")],
  edges: [
    { from: "start", on: "ready", to: "lint" },
    { from: "lint", on: "failed", to: "lint" },
    { from: "lint", on: "passed", to: "done" },
  ],
};
const routes = ({ edges }) => edges.map(({ from, on, to }) => `${from} ${on} ${to}`);

it("gives a new step an id that is free and legal", () => {
  const kinds = ["agent", "agent", "acme.Lint", "acme.2nd"];
  const { steps } = kinds.reduce((now, kind) => addStep(now, { kind, config: {} }), loop);
  expect(steps.slice(3).map(({ id }) => id)).toEqual(["agent", "agent-2", "Lint-2", "step"]);
});

it("renames a step in its edges and in the tokens that name it, and in no other text", () => {
  const config = (id) => ({
    prompt: `{{steps.${id}.output}} {{ steps.${id}.visits }} {{steps.linter.output}} \\{{steps.lint.output}}`,
    goal: "steps.lint.output is a token",
    tests: [{ value: `steps.${id}.outcome` }],
  });
  const renamed = renameStep({ ...loop, steps: [...loop.steps, step("ask", config("lint"))] }, 1, "style");
  expect(routes(renamed)).toEqual(["start ready style", "style failed style", "style passed done"]);
  expect(renamed.steps[3].config).toEqual(config("style"));
  expect(["Lint", "DONE", "", "a b"].map((id) => whyNotRename(loop, 1, id))).toEqual([
    undefined,
    "taken",
    "malformed",
    "malformed",
  ]);
});

it("deletes a step with its edges, and leaves them to another step that has its id", () => {
  expect(routes(removeStep(loop, 2))).toEqual(["start ready lint", "lint failed lint"]);
  const twins = { ...loop, steps: [...loop.steps, step("lint")] };
  expect(removeStep(twins, 3)).toEqual(loop);
  expect(renameStep(twins, 3, "other").edges).toEqual(loop.edges);
});

it("keeps one edge for an outcome", () => {
  const doubled = { ...loop, edges: [...loop.edges, loop.edges[1]] };
  expect(routes(connect(doubled, "lint", "failed", "done"))).toEqual([
    "start ready lint",
    "lint failed done",
    "lint passed done",
  ]);
  expect(routes(connect(doubled, "lint", "failed", undefined))).toEqual(["start ready lint", "lint passed done"]);
  expect(removeEdge(doubled, loop.edges[1])).toEqual(loop);
});

it("compares drafts whatever the order of their keys", () => {
  expect(isSame({ a: 1, b: [1, 2], c: undefined }, { b: [1, 2], a: 1 })).toBe(true);
  expect(isSame({ b: [1, 2] }, { b: [2, 1] })).toBe(false);
});

it("undoes the keystrokes in one field together, redoes them, and forgets that after a new change", () => {
  const typed = record(record(record(noHistory, "blank"), "added", "name"), "added a", "name");
  const back = undo(typed, "added ab");
  expect(back.state).toBe("added");
  expect(undo(back.history, back.state).state).toBe("blank");
  expect(redo(back.history, back.state).state).toBe("added ab");
  expect(redo(record(back.history, back.state, "name"), "added c")).toBeUndefined();
  expect(undo(noHistory, "blank")).toBeUndefined();
});

it("keeps a text that is not yet a value of its field's kind", () => {
  const [json, number] = [{ type: "object" }, { type: "number" }];
  expect([valueIn(json, '{"a": 1}'), valueIn(number, "1.5"), valueIn(number, "")]).toEqual([{ a: 1 }, 1.5, undefined]);
  expect(textOf(json, valueIn(json, '{"a":'))).toBe('{"a":');
  expect(textOf(number, valueIn(number, "ten"))).toBe("ten");
});
