import fc from "fast-check";
import { expect, it } from "vitest";
import { DRAFT_FENCE, mergeSketches, proseOf, readDraftBlock, sketchOf } from "./exploration.ts";
import { mentionOf, splitMentions } from "./mentions.ts";

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((all) => all.join(""));

it("reads back each mention that it writes, wherever it stands in a sentence", () => {
  const id = textOf("a", "é", "/", ".", " ", ")", "?", "@", ":");
  fc.assert(
    fc.property(id, fc.constantFrom("", ".", ", and", ")", "?\n"), (path, after) => {
      const named = { type: "file", id: path };
      expect(splitMentions(`me@file:x (${mentionOf(named)}${after}`)).toEqual(["me@file:x (", named, after]);
    }),
    { seed: 1 },
  );
});

it("reads a draft's block whatever its text holds, and takes no part of a cut one", () => {
  fc.assert(
    fc.property(
      textOf("```", DRAFT_FENCE, "{", "}", '"', "\\", "\n", '{"title":"x"}', "a"),
      fc.nat(),
      (description, at) => {
        const json = JSON.stringify({ description, title: "", labels: ["ui"] });
        const reply = `Words {.\n\n${DRAFT_FENCE}\n${json}\n\`\`\``;
        expect([proseOf(reply), readDraftBlock(reply).fields]).toEqual(["Words {.", { description, labels: ["ui"] }]);
        expect(readDraftBlock(`${DRAFT_FENCE}\n${json.slice(0, at % json.length)}`).defect).toBeDefined();
      },
    ),
    { seed: 1 },
  );
});

it("never merges away what the user has changed", () => {
  const word = fc.constantFrom("a", "b", "c");
  const sketch = fc.record({ title: word, description: word }).map((fields) => ({ ...sketchOf(), ...fields }));
  fc.assert(
    fc.property(sketch, sketch, sketch, (base, ours, theirs) => {
      const { merged } = mergeSketches(base, ours, theirs);
      for (const field of ["title", "description"])
        expect(merged[field]).toBe((ours[field] === base[field] ? theirs : ours)[field]);
    }),
    { seed: 1 },
  );
});
