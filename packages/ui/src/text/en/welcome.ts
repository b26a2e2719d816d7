import { plural } from "./plural.ts";

export const welcome = {
  title: "Welcome",
  headline: "Queue specs. Get work that has passed your checks.",
  intro:
    "Railyard runs coding agents in git worktrees of their own, runs your checks itself, and delivers exactly what it verified. A run does not touch your checkout.",
  sample: "Try the sample project",
  sampleText:
    "Watch a whole run on a small repository. The agent is scripted, so it needs no key and costs nothing. The checks and the commit are real.",
  runSample: "Run the sample",
  own: "Add your own project",
  path: "Folder of a git repository",
  pathHint: "An absolute path on the machine where Railyard runs.",
  pathExample: "/home/you/code/shop",
  addProject: "Add project",
};

export const setUp = {
  title: "Confirm the checks",
  intro:
    "A change is delivered only after these commands have passed on it. Trying them uses a scratch worktree, and calls no model.",
  checks: "Checks",
  checksHint: "All of them run, and all must pass.",
  setup: "Set-up",
  setupHint: "Runs once in each new worktree, such as installing dependencies.",
  quickChecks: "Quick checks",
  quickChecksHint: "Optional. They run first, get $RAILYARD_CHANGED_PATHS, and prove nothing.",
  teardown: "Tear-down",
  teardownHint: "Runs when a run ends, however it ends.",
  sources: {
    detected: "Detected",
    "railyard.yaml": "From railyard.yaml",
    global: "From the settings of all projects",
    project: "Saved",
  } as Partial<Record<string, string>>,
  command: (list: string, position: number) => `${list}: command ${position}`,
  folder: (list: string, position: number) => `${list}: folder of command ${position}`,
  folderPlaceholder: "Folder",
  addCommand: "Add a command",
  removeCommand: "Remove this command",
  noChecks: "Without a check, every delivery is labelled as unverified.",
  prove: "Try and save",
  saveUntried: "Save without trying",
  stop: "Stop",
  passed: (amount: number) =>
    amount > 0 ? `${plural(amount, "check")} passed on the base branch. Saved.` : "Saved, with no checks.",
  failed:
    "A command fails on the base branch, so nothing was saved. Correct it, or save it as it is: a run then has to make it pass.",
  saveAnyway: "Save anyway",
  provider: "Provider",
  providerHint: "The coding agent that works on this project, unless a rail names another.",
  notReady: (name: string) => `${name} (not ready)`,
  toBoard: "Go to the board",
  skip: "Skip for now",
};

export const providers = {
  title: "Providers",
  checkAgain: "Check again",
  ready: "Ready",
  notReady: "Not ready",
  off: "Off",
  defaultModel: "Default model",
  others: "A local model, an ACP agent or any command works too.",
  othersLink: "Set one up",
  held: (until: string, message: string) => `Held until ${until}. ${message}`,
  window: (name: string, used: number) => `${name}: ${Math.round(used * 100)}% used`,
};

export const checks = {
  passed: "Passed",
  timedOut: "Timed out",
  counts: ({ passed, failed, skipped }: { passed: number; failed: number; skipped: number }) =>
    [failed > 0 && `${failed} failed`, `${passed} passed`, skipped > 0 && `${skipped} skipped`]
      .filter(Boolean)
      .join(", "),
  killed: "Killed",
  exited: (code: number) => `Exit code ${code}`,
  silent: "It printed nothing.",
};
