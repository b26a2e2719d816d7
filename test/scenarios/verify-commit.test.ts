import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { cliIn } from "../support/cli.ts";
import { desk } from "../support/deliveries.ts";
import { scratch } from "../support/scratch.ts";

/** A pull request, and another machine with a clone of it. */
async function delivered({ check = "test -f made && grep hello hello.txt", settings, env } = {}) {
  const d = await desk({ forge: true, env, settings: { setup: ["touch made"], ...settings } });
  const run = await d.run({ agent: "echo hello >hello.txt", checks: [check], openPullRequest: true });
  const other = scratch();
  other
    .at(other.root)
    .git(
      "clone",
      "--quiet",
      "--no-local",
      "--depth=1",
      "--no-single-branch",
      "--branch",
      run.branch,
      d.hub.remote.path,
      "clone",
    );
  return { d, run, other, clone: other.at(other.file("clone")), cli: cliIn(other, other.file("clone")) };
}

it("runs a pull request's checks again in any clone, whatever its checkout holds, and after a squash", async () => {
  const { d, run, clone, cli } = await delivered();
  clone.write({ "hello.txt": "edited\n" });
  const { code, json } = await cli(["verify", "HEAD", "--json"]);
  expect([code, json]).toMatchObject([
    0,
    { commit: run.commit, passed: true, matches: true, receipt: { tree: run.verifiedTree } },
  ]);
  expect([clone.git("status", "--short"), clone.git("worktree", "list").split("\n").length]).toEqual([
    " M hello.txt",
    1,
  ]);

  d.hub.merge(d.hub.prs[0], "squash");
  clone.git("fetch", "--quiet");
  expect(await cli(["verify", "origin/main"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("passes here as its receipt says"),
  });
});

it("takes the receipt from the pull request's body, and refuses one that is not for this commit or these checks", async () => {
  const { d, other, clone, cli } = await delivered({ check: "true", settings: { pushReceipts: false } });
  const refusal = async (...args) => {
    const { code, json } = await cli(["verify", ...args, "--json"]);
    return [code, json.error];
  };
  const given = (text) => {
    writeFileSync(other.file("body"), text);
    return ["--receipt", other.file("body")];
  };
  const { body } = d.hub.prs[0];
  expect(await refusal("HEAD")).toEqual([1, "receipt_not_found"]);
  expect(await refusal("nowhere")).toEqual([1, "commit_not_found"]);
  expect(await refusal("HEAD", ...given("Looks good"))).toEqual([1, "receipt_not_found"]);
  expect(await refusal("HEAD", ...given('{"railyardReceipt":2}'))).toEqual([1, "invalid_receipt"]);
  expect(await refusal("HEAD", "--check", "true", ...given(body.replaceAll("\n", "\r\n")))).toEqual([0, undefined]);
  expect(await refusal("HEAD", "--check", "npm test", ...given(body))).toEqual([1, "invalid_receipt"]);
  clone.commit({ "hello.txt": "slipped in\n" });
  expect(await refusal("HEAD", ...given(body))).toEqual([1, "invalid_receipt"]);
});

it("says where the checks do otherwise, and gives them only the variables that the caller names", async () => {
  const check = `test -n "$WORDS" && { echo TAP version 13; n=0; for w in $WORDS; do n=$((n+1)); echo "ok $n - $w"; done; echo 1..$n; }`;
  const { d, cli } = await delivered({ check, env: { WORDS: "alpha bravo" }, settings: { variables: ["WORDS"] } });
  expect(d.hub.prs[0].body).not.toContain("alpha");
  const verify = async (WORDS, ...flags) => cli(["verify", "HEAD", ...flags], { env: { WORDS } });
  expect(await verify("a b")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/failed with exit code 1 here[^]*--env WORDS/),
  });
  expect(await verify("a", "--env", "WORDS")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("1 passed here, and 2 passed by the receipt"),
  });
  expect((await verify("a b", "--env", "WORDS")).code).toBe(0);
});

it("opens the pull request although the remote refuses the receipt's ref", async () => {
  const d = await desk({ forge: true });
  d.hub.remote.write({ "hooks/update": "#!/bin/sh\ncase $1 in refs/heads/*) ;; *) exit 1 ;; esac\n" });
  const run = await d.run({ agent: "touch a" });
  expect(await d.decide(run, "create-pr")).toMatchObject({
    decision: "pr_draft",
    warnings: [{ code: "receipt_not_pushed" }],
  });
});

it("publishes no credential that a check's command line holds", async () => {
  const token = ["ghp", "x7Kq2Lm9Zr4Tb8Wn1Vc6Ys3Hd5Fg0Jp7QaEu"].join("_");
  const { d, run } = await delivered({ check: `TOKEN=${token} true` });
  expect([d.hub.remote.git("for-each-ref", "refs/railyard"), d.hub.prs[0].body.includes(token)]).toEqual(["", false]);
  expect((await d.get(run)).warnings).toMatchObject([{ code: "receipt_not_pushed" }]);
});
