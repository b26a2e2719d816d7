import fc from "fast-check";
import { expect, it } from "vitest";
import { defaultSettings } from "../settings/settings.ts";
import { stepKinds } from "../steps/registry.ts";
import { builtInLoops } from "./built-in.ts";
import { fillTemplate } from "./template.ts";
import { validateLoop } from "./validate.ts";

const implement = builtInLoops.get("implement")(defaultSettings);
const codesOf = (loop) =>
  [...new Set(validateLoop(loop, stepKinds).map(({ code }) => code))].toSorted((a, b) => a.localeCompare(b));

it("lists all of a graph's errors together", () => {
  const steps = [
    { id: "a", kind: "start", config: {} },
    { id: "a", kind: "start", config: {} },
    { id: "b", kind: "magic", config: {} },
    { id: "c", kind: "agent", config: { role: "x", prompt: "{{nonsense}}" } },
    { id: "d", kind: "verify", config: {} },
  ];
  const edges = [
    { from: "a", on: "ready", to: "d" },
    { from: "a", on: "ready", to: "nowhere" },
    { from: "d", on: "maybe", to: "b" },
  ];
  expect(codesOf({ id: "x", steps, edges })).toEqual([
    "DANGLING_EDGE",
    "DEAD_END",
    "DUPLICATE_NODE",
    "INVALID_BRANCH",
    "INVALID_CONFIG",
    "INVALID_NODE",
    "MULTIPLE_START",
    "NO_END",
    "ORPHAN_NODE",
    "UNSUPPORTED_BRANCHING",
  ]);
});

it("accepts the built-in graph, and refuses it without any one of its edges or steps", () => {
  expect(codesOf(implement)).toEqual([]);
  for (const part of ["edges", "steps"])
    for (const index of implement[part].keys())
      expect(codesOf({ ...implement, [part]: implement[part].toSpliced(index, 1) })).not.toEqual([]);
});

it("fills a template without reading a value as one", async () => {
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom("{{plan}}", "$&", "$1", "\n\n")))
    .map((parts) => `x${parts.join("")}`);
  await fc.assert(
    fc.asyncProperty(text, async (spec) => {
      expect(await fillTemplate("<{{spec}}>\n\n{{plan}}\n\nend", (token) => (token === "spec" ? spec : ""))).toBe(
        `<${spec}>\n\nend`,
      );
    }),
    { seed: 1 },
  );
});
