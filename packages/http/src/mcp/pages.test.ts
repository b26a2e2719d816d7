import fc from "fast-check";
import { expect, it } from "vitest";
import { encode, MAX_DATA_CHARACTERS, pageOf } from "./pages.ts";

/** Follows every cut, as a client would. */
function whole(data, part = "@0") {
  const { shown, cuts } = pageOf(data, part);
  expect(encode(shown).length).toBeLessThanOrEqual(MAX_DATA_CHARACTERS);
  const [path, from] = part.split("@");
  const root = { value: structuredClone(shown) };
  for (const cut of cuts) {
    const steps = cut.part.split("@")[0].slice(path.length).split("/").slice(1);
    let [holder, key] = [root, "value"];
    for (const [depth, step] of steps.entries()) {
      holder = holder[key];
      const isPosition = step.startsWith("#") || Array.isArray(holder);
      key = isPosition ? Object.keys(holder)[Number(step.replace("#", "")) - (depth === 0 ? Number(from) : 0)] : step;
    }
    const rest = whole(data, cut.part);
    holder[key] = holder[key].concat?.(rest) ?? { ...holder[key], ...rest };
  }
  return root.value;
}

it("gives any data whole, in pages that keep the limit", () => {
  const text = fc.tuple(fc.constantFrom("a", '"', "<b", "😀", "\u2028"), fc.nat(6000)).map(([one, n]) => one.repeat(n));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.array(tie("value"), { maxLength: 5 }),
      fc.dictionary(fc.constantFrom("a", "b", "Say this", "c/d@1"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, (data) => {
      expect(whole(data)).toEqual(data);
    }),
    { seed: 1, numRuns: 15 },
  );
});

it("shows the short fields beside a long one, and refuses a part that is not there", () => {
  const data = { text: "x".repeat(40_000), nextCursor: "7" };
  expect(pageOf(data)).toMatchObject({ shown: { nextCursor: "7" }, cuts: [{ of: 40_000 }] });
  for (const part of ["/other@0", "/constructor@0", "text"]) expect(() => pageOf(data, part)).toThrow(/no such part/);
});
