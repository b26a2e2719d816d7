import fc from "fast-check";
import { expect, it } from "vitest";
import { withContract } from "./contract-layer.ts";

const lines = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 8 }).map((some) => some.join("\n"));
const AWKWARD = ["```", "````js", "~~~", "## Notes", "# Top", "### Deep", "words", "", "- item"];
const contract = lines(...AWKWARD, "## Contract layer").map((text) => ({
  names: [{ kind: text, name: text, meaning: text }],
  shapes: [{ name: text, shape: text }],
  transitions: [{ from: text, to: text, when: text }],
  invariants: [text],
  files: [{ path: text, action: "create", reason: text }],
}));

it("replaces an earlier layer whole and keeps the author's text, whatever either holds", () => {
  fc.assert(
    fc.property(lines(...AWKWARD), contract, contract, (description, first, second) => {
      const once = withContract(description, second);
      expect(withContract(withContract(description, first), second)).toBe(once);
      expect(once.startsWith(description.trimEnd())).toBe(true);
    }),
    { seed: 9, numRuns: 300 },
  );
});
