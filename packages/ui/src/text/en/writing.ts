import type { WritingView } from "@railyard/core/api";

export const attachments = {
  title: "Attachments",
  attach: "Attach files",
  limits: (most: number) => `Up to ${most} pictures, PDFs, tables or texts, of 10 MiB each.`,
  tooMany: (most: number) => `At most ${most} files can be attached. Choose fewer, or take some off.`,
  download: (name: string) => `Download ${name}`,
  takeOff: (name: string) => `Take off ${name}`,
};

export const writing = {
  ways: "How to write it",
  way: { raw: "Raw", quick: "Quick", explore: "Explore" },
  continueInExplore: "Continue in Explore",
  advice: "Advice",
  saveDraft: "Save as a draft",
  isDraft: "This is a draft. It cannot be launched until it is ready.",
  makeReady: "Make it ready",

  idea: "Your idea",
  ideaExample: "Let customers save a cart for later",
  ideaHint: "A model reads the code and writes the spec. This is a paid call, and it goes on if you leave the page.",
  asDraft: "Keep it as a draft",
  write: "Write the spec",

  ask: "Ask a model",
  asks: { edit: "Rewrite", contract: "Contract", split: "Split" },
  instruction: { edit: "What should change?", split: "How should it be split? (optional)" },
  does: {
    edit: "You get a diff to apply or drop.",
    contract: "Adds exact names, data shapes, states, invariants and files, in place of any earlier contract layer.",
    split: "Makes 2 to 8 smaller specs, with prerequisites. It can be undone.",
  },
  paid: "This is a paid call.",
  sends: { edit: "Propose an edit", contract: "Write the contract layer", split: "Split the spec" },

  kind: {
    undo: "Undo an edit",
    issue: "Edit in the tracker",
    quick: "Quick spec",
    edit: "Edit",
    contract: "Contract layer",
    split: "Split",
  } satisfies Record<WritingView["kind"], string>,
  status: {
    running: "Writing",
    proposed: "Proposed",
    failed: "Failed",
    done: "Saved",
    dropped: "Dropped",
  } satisfies Record<WritingView["status"], string>,
  cost: "Cost",
  stop: "Stop",
  apply: "Apply",
  drop: "Drop",
  applied: "The edit is applied.",
  changesNothing: "The proposal changes nothing.",
  stale: "The spec has been edited since this was proposed, so it cannot be applied. Drop it, and ask again.",
  reply: "The model's last reply",
  open: (id: number) => `Open #${id}`,
  pending: "Models' work on specs",

  children: "Split into",
  childCount: (amount: number) => `Split in ${amount}`,
  follows: "It follows its children, and is not launched itself.",
  parent: "Part of",
  undo: "Undo the split",
  undoTitle: "Undo the split?",
  undoDoes:
    "The spec can be launched again, and what waited for its children waits for it. Untouched children are cancelled. Nothing is deleted.",
  keepTitle: "Keep the children that hold work?",
  keepDoes: (ids: readonly number[]) =>
    `${ids.map((id) => `#${id}`).join(", ")} changed or ran after the split. That work goes on in specs of their own, and the other children are cancelled.`,
  keep: "Keep them, and undo",
};
