export const plan = (fields = {}) => ({
  summary: "Write the greeting to a file.",
  design: "One new file.",
  tasks: ["Write hello.txt"],
  confidence: "high",
  ...fields,
});

export const done = (summary = "Wrote it.") => ({ outcome: "done", summary });

export const review = (fields = {}) => ({
  approved: true,
  summary: "Looks right.",
  issues: [],
  score: 90,
  aspects: {
    security: 90,
    type_correctness: 90,
    pattern_adherence: 90,
    test_coverage: 90,
    architectural_alignment: 90,
  },
  acceptance: [{ criterionId: "AC1", status: "met", evidence: "hello.txt" }],
  ...fields,
});

export const rejection = (problem = "It is rude.") =>
  review({ approved: false, issues: [{ file: "hello.txt", problem }] });

/** A script for the implement loop that goes straight through, but for the roles given. */
export const script = (turns = {}) => ({
  architect: [{ reply: plan() }],
  developer: [{ files: { "hello.txt": "hello\n" }, reply: done() }],
  reviewer: [{ reply: review() }],
  ...turns,
});
