import type { Action, ChangedFile, Examination, Packet } from "@railyard/core/api";
import { plural } from "./plural.ts";

export const deliveries = {
  which: "Which deliveries",
  undecided: "Undecided",
  all: "All",
  columns: { delivery: "Delivery", decision: "State", proof: "Proof", pullRequest: "Pull request", updated: "Updated" },
  empty: "Nothing waits for a decision",
  emptyAll: "No deliveries yet",
  emptyText: "Each launch ends in one delivery, for you to accept, send back or discard.",
};

export const review = {
  title: "Review",
  generation: (number: number) => `Revision ${number - 1}`,
  into: (branch: string) => `into ${branch}`,
  pullRequest: (number: number) => `Pull request #${number}`,
  accept: "Accept",
  acceptTitle: "Accept this delivery?",
  unsent: (amount: number) => `${plural(amount, "line comment")} of yours will not be sent.`,
  requestChanges: "Request changes",
  discard: "Discard",
  merge: "Merge",
  discardTitle: "Discard this delivery?",
  actions: {
    "create-pr": { title: "Open a pull request", does: "Pushes the branch, and opens a draft pull request." },
    publish: { title: "Mark ready for review", does: "Takes the pull request out of draft." },
    "poll-merge": {
      title: "Check the pull request now",
      does: "Asks the forge how the pull request stands, and verifies any commit that others have pushed.",
    },
    reopen: { title: "Reopen the pull request", does: "Reopens the closed pull request." },
    "merge-local": {
      title: "Merge locally",
      does: "Merges it into your local base branch, and updates your files if that is checked out. If the base has moved, the merge is verified first.",
    },
    discard: { title: "Discard", does: "Removes the worktree. The work can be restored." },
    dismiss: { title: "Dismiss", does: "Frees the rail, and leaves the pull request as it is." },
    "acknowledge-no-changes": { title: "Mark as done", does: "Marks the spec done, although nothing was changed." },
    "recover-and-retry": {
      title: "Merge in their commits and retry",
      does: "Merges what others have pushed, verifies the result, and pushes it.",
    },
  } satisfies Record<Action, { title: string; does: string }>,
  needsUpdate: {
    stacked: "The delivery that this one is stacked on has merged or changed, so this one needs an update.",
    blocked: "It cannot go on until it has been updated.",
  },
  moves: {
    merge: { title: "Merge the pull request", does: "Has the forge merge the pull request now." },
    update: {
      title: "Update from the base",
      does: "Merges the base in and verifies again. An agent is called only for a conflict or a failing check.",
    },
    checkout: { title: "Check out", does: "Switches your own checkout to this delivery's commit, without deciding." },
    restore: {
      title: "Restore",
      does: "Brings the discarded work back: verified work as a new delivery, anything else as a branch.",
    },
  },
  request: {
    asks: (agent: string, move: string) => `The agent “${agent}” asks: ${move}.`,
    pending: (commit: string | undefined) =>
      `Nothing happens until you confirm. Asked${commit ? ` for commit ${commit},` : ""}`,
    merges: (method: string | undefined, whenReady: boolean | undefined) =>
      `Has the forge merge the pull request${method ? ` (${method})` : ""} ${whenReady ? "once the base's rules allow" : "now"}.`,
    confirm: "Confirm…",
    decline: "Decline",
  },
  secrets: {
    advice: (hasPullRequest: boolean) =>
      `If any of this is a real credential, ${hasPullRequest ? "dismiss" : "discard"} this delivery: a revision would leave it in the history.`,
    title: "Push anyway",
    question: "Push these likely credentials?",
    does: (amount: number) =>
      `Publishes ${plural(amount, "likely credential")} to everyone who can read the remote, and that cannot be taken back. The pull request will say that a person allowed it.`,
  },
  ask: (title: string) => `${title}?`,
  restoredAs: (branches: readonly string[]) => `Restored as ${branches.join(", ")}.`,
  lost: (wanted: string, now: string) =>
    `“${wanted}” was not carried out, because someone else got there first. The delivery is now: ${now}.`,
  busy: (wanted: string) =>
    `“${wanted}” was not carried out, because another action on this delivery was under way. This page shows how that turns out.`,
  working: "Railyard is working on this delivery.",
  superseded: "A later revision has taken its place.",
  openLatest: "Open the later revision",
  openEarlier: "Open the earlier revision",
  noChanges: "The agent changed nothing. If the spec was met already, accept it.",
  nothingDelivered: "No verified work came of this launch. Resume its run, or discard it to free the rail.",
  runs: "Runs",
  run: (loop: string) => `${loop} run`,
  spec: "The spec",
  notDelivered: "Not delivered",
  requests: "Requested changes",
  forgeComments: "Open comments on the pull request",
  criterion: {
    met: "Met, says the reviewer",
    exception: "Met with an exception, says the reviewer",
    blocked: "Blocked, says the reviewer",
    pending: "Not met, says the reviewer",
    unreviewed: "No reviewer has read this",
  } satisfies Record<Packet["specs"][number]["criteria"][number]["status"], string>,
  tally: (met: number, all: number) => `${met} of ${all} met, says the reviewer`,
  unreviewed: "Not reviewed",
  agentSays: "The agent says",
  reviewerSays: "The reviewer says",
  proof: {
    title: "Proof",
    verified: "Railyard ran these checks on exactly the tree of this commit.",
    unverified: "No passing receipt covers this work.",
    overridden: "Checks fail, as they do on the base. A person chose to deliver it all the same.",
    verifiedWeakly: "Verified, by weaker checks",
    ranIn: "Ran in",
    cleanRoom: "A fresh checkout",
    worktree: "The agent's worktree",
    base: "The base",
    baseStates: { passes: "Passes", fails: "Fails" },
    redGreen: "New tests",
    verdicts: {
      red: "Fail without the change",
      green: "Pass without the change too",
      unclear: "Not known: the base fails already",
    } satisfies Record<NonNullable<Examination["redGreen"]>["verdict"], string>,
    weakened: (amount: number) => `${plural(amount, "sign")} of weaker checks`,
    rewritten: (amount: number) => `${plural(amount, "existing test")} rewritten`,
    commit: "Commit",
    tree: "Tree",
    tests: "Tests",
    testFiles: (amount: number) => (amount > 0 ? `${plural(amount, "test file")} changed` : "No test file changed"),
    forgeChecks: "On the forge",
    forgeStates: { none: "No checks", pending: "Checks are running", passed: "Checks passed", failed: "Checks failed" },
    evidence: "Receipts and output",
  },
  score: {
    title: "Reviewer's score",
    caveat: "A model's opinion, and no proof.",
    aspects: {
      security: "Security",
      type_correctness: "Types",
      pattern_adherence: "Patterns",
      test_coverage: "Tests",
      architectural_alignment: "Architecture",
    },
  },
  revise: {
    note: "What should change?",
    noteHint: "Optional if you have left line comments.",
    comments: (amount: number) => plural(amount, "line comment"),
    fromForge: (amount: number) => `Include ${plural(amount, "open comment")} from the pull request`,
    send: "Start the revision",
  },
};

export const diff = {
  title: "Changes",
  files: (amount: number) => plural(amount, "file"),
  tree: "Changed files",
  filter: "Filter files",
  noMatch: "No file matches.",
  empty: "Nothing was changed",
  since: "Which changes",
  sinceOptions: { base: "All", previous: "This revision" },
  statuses: { added: "Added", removed: "Removed", renamed: "Renamed", modified: "Modified" } satisfies Record<
    ChangedFile["status"],
    string
  >,
  modes: { "100644": "Plain file", "100755": "Executable", "120000": "Link", "160000": "Submodule" } as Partial<
    Record<string, string>
  >,
  binary: "A binary file, which is not shown.",
  sameContent: "Its content is unchanged.",
  emptyFile: "An empty file.",
  large: "This file's changes are large.",
  load: "Show them",
  tooLarge: "They are too large for the browser. Read them with `railyard diff`.",
  moreLines: (amount: number) => `Show more (${plural(amount, "line")} left)`,
  fold: (path: string) => `Fold or unfold ${path}`,
  noNewline: "No newline at the end of the file",
  nextFile: "Next file",
  previousFile: "Previous file",
  commentOn: (line: number, removed: boolean) => `Comment on ${removed ? "removed " : ""}line ${line}`,
  comment: "Comment",
  commentPlaceholder: "What should change here?",
  addComment: "Add comment",
  pending: "Goes with your request for changes",
  deleteComment: "Delete this comment",
  onRemovedLine: (text: string) => `On the removed line \`${text}\`:`,
  onEarlierLine: (text: string) => `On an earlier revision, in which that line was \`${text}\`:`,
  tooManyComments: (limit: number) =>
    `A revision takes ${limit} line comments. Put the rest in its note, or send these first.`,
};
