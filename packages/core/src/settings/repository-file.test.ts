import { expect, it } from "vitest";
import { parseRepositoryFile, repositoryFileIn } from "./repository-file.ts";

it.each([
  "# ours\rchecks:\r  - npm test # all\rcleanRoom: always\rbaseline: false\rmaxAttempts: 4\r",
  '\uFEFF---\nChecks:\n\u00a0\u00a0-\u00a0npm\u00a0test\nclean_room: Always\nBASELINE: No\nmax-attempts: "4"',
])("reads %j as it was meant", (text) => {
  expect(parseRepositoryFile(text, "main")).toEqual({
    checks: ["npm test"],
    cleanRoom: "always",
    baseline: false,
    maxAttempts: 4,
  });
});

it.each([
  ["checks:\n  npm test\n  npm run lint", "line 2 and the next would be joined"],
  ["checks:\n  - npm test\n    - npm run lint", "line 2 and the next would be joined"],
  ["checks:\n  - ! grep TODO src", "line 2 begins a value with `!`"],
  ["commitTemplate: Closes #{ref}", "line 1 would be cut off"],
  ["titleTemplate: Fix for #{ref}", "line 1 would be cut off"],
  ["checks: a\nChecks: b", "checks twice"],
  ["checks: a\n---\nsetup: b", "multiple documents"],
  ["chekcs: a", "chekcs"],
  ["maxCostUsd: 2,50", "maxCostUsd"],
  ["c\0h\0", "zero bytes"],
])("refuses %j, naming the cause", (text, cause) => {
  expect(parseRepositoryFile(text, "main").message).toContain(cause);
});

it("does not pass over a file that nearly has the name", () => {
  expect(repositoryFileIn(new Map([["Railyard.yml", ""]]), "main").message).toContain("Rename it to railyard.yaml");
});
