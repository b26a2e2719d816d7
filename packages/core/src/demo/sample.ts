import type { SettingsLayer } from "../settings/settings.ts";
import type { SpecDraft } from "../specs/spec.ts";

/** A repository whose test fails until the spec below is implemented. */
export const demoFiles = {
  "README.md": "# Slugs\n\nA sample repository, made by `railyard demo`. Its test fails on `main`.\n",
  "railyard.yaml": "checks:\n  - node --test\n",
  "slugify.mjs": `export function slugify(title) {
  throw new Error(\`Cannot make a slug of "\${title}" yet\`);
}
`,
  "slugify.test.mjs": `import assert from "node:assert/strict";
import { test } from "node:test";
import { slugify } from "./slugify.mjs";

test("joins lower-case words with hyphens", () => {
  assert.equal(slugify("  Hello, World!"), "hello-world");
});

test("keeps the letters that carry accents", () => {
  assert.equal(slugify("Crème brûlée"), "creme-brulee");
});
`,
};

export const demoSpec: SpecDraft = {
  title: "Turn titles into URL slugs",
  description: "Implement `slugify` in `slugify.mjs`, so that any post title gives a readable URL.",
  criteria: [
    { text: "Words are lower-cased and joined by single hyphens, without punctuation." },
    { text: "Accented letters lose the accent and keep the letter." },
  ],
};

const firstTry = `export function slugify(title) {
  return title.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "";
}
`;

const secondTry = `export function slugify(title) {
  const unaccented = title.normalize("NFD").replace(/\\p{Mark}/gu, "");
  return unaccented.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "";
}
`;

/** What the scripted provider plays. Only these answers are scripted: the engine, git and the checks are real. */
const script = {
  architect: [
    {
      reply: {
        summary: "Pick the words out of the title and join them with hyphens.",
        design: "One pure function in slugify.mjs. The existing tests cover both criteria.",
        tasks: ["Implement slugify in slugify.mjs"],
        confidence: "high",
      },
    },
  ],
  developer: [
    { files: { "slugify.mjs": firstTry }, reply: { outcome: "done", summary: "Implemented slugify." } },
    {
      ifPrompt: "You are revising",
      failure: {
        kind: "error",
        message:
          "The sample's agent only plays a script, and cannot act on a request. Try that in a project of your own",
      },
    },
  ],
  fixer: [
    {
      files: { "slugify.mjs": secondTry },
      reply: { outcome: "done", summary: "Accents are now removed before the words are picked." },
    },
  ],
  reviewer: [
    {
      reply: {
        approved: true,
        summary: "A scripted review: no model read this code.",
        issues: [],
        score: 90,
        aspects: {
          security: 90,
          type_correctness: 90,
          pattern_adherence: 90,
          test_coverage: 90,
          architectural_alignment: 90,
        },
        acceptance: [
          { criterionId: "AC1", status: "met", evidence: "slugify.test.mjs: joins lower-case words with hyphens" },
          { criterionId: "AC2", status: "met", evidence: "slugify.test.mjs: keeps the letters that carry accents" },
        ],
      },
    },
  ],
};

/** Set on the project, so that nothing in the global settings can make the demo spend or wait. */
export const demoSettings: SettingsLayer = {
  provider: "scripted",
  providers: { scripted: { script } },
  loop: "implement",
  baseBranch: "main",
  runOn: "coordinator",
  setup: [],
  teardown: [],
  approvalBeforeArchive: false,
  review: {},
  openPullRequest: false,
};
