import { describe, expect, it } from "vitest";
import { locate } from "../support/scratch.ts";
import { warningCodes, yard } from "../support/yard.ts";

const work = "echo hello >hello.txt";
/** Goes round the guard that is first on an agent's PATH. */
const realGit = locate("git");

describe("the stash", () => {
  async function withStash() {
    const context = await yard();
    context.repo.sh("echo older >README.md; git stash -q; echo private >README.md; git stash push -qm mine");
    const list = () => context.repo.git("stash", "list", "--format=%H %gs");
    return { ...context, list, before: list() };
  }

  it("is closed to an agent, so a stash and pop takes nothing of the user's", async () => {
    const { repo, run, list, before } = await withStash();
    const result = await run({ agent: `git stash; git -C . stash pop; git stash clear; ${work}` });
    expect(list()).toBe(before);
    expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("hello.txt");
  });

  it("gets back an entry that was popped all the same, whose changes are not delivered", async () => {
    const { run, list, before } = await withStash();
    const result = await run({ agent: `${realGit} stash; ${realGit} stash pop; ${work}` });
    expect(list()).toBe(before);
    expect(result).toMatchObject({ status: "failed", reason: "stash_taken", commit: null });
  });

  it("does not keep what an agent pushed onto it", async () => {
    const { repo, run, list, before } = await withStash();
    const result = await run({ agent: `echo aside >README.md; ${realGit} stash; ${work}` });
    expect(list()).toBe(before);
    expect(repo.git("show", `${/refs\/railyard\/\S+\w/.exec(result.warnings[0].message)[0]}:README.md`)).toBe("aside");
  });

  it("stays the user's to pop during a run", async () => {
    const { box, repo, start, logged, settled, list } = await withStash();
    const gate = box.gate();
    const run = await start({ agent: `echo waiting; ${gate.wait}; ${work}` });
    await logged(run, /waiting/);
    repo.git("stash", "pop");
    const afterPop = list();
    await gate.open();
    expect((await settled(run)).status).toBe("succeeded");
    expect(list()).toBe(afterPop);
  });

  it("works as usual in repositories that a check makes for itself", async () => {
    const { run } = await yard();
    const own =
      "git init -q; git config a.b c; grep -q 'b = c' .git/config; touch f; git add f; git commit -qm x; echo >f; git stash";
    expect(await run({ agent: work, checks: [`set -e; cd "$TMPDIR"; ${own}`] })).toMatchObject({ status: "succeeded" });
  });
});

describe("branches", () => {
  async function withDevelop() {
    const context = await yard();
    context.repo.sh(
      "git checkout -qb develop; echo theirs >theirs.txt; git add .; git commit -qm theirs; git checkout -q main",
    );
    return { ...context, develop: context.repo.git("rev-parse", "develop") };
  }

  it.each([work, `${work}; git add .; git commit -qm mine`])("stops after `git checkout develop; %s`", async (then) => {
    const { repo, run, develop } = await withDevelop();
    const result = await run({ agent: `git checkout -q develop; ${then}` });
    expect(result).toMatchObject({ status: "failed", reason: "head_moved", commit: null });
    expect(repo.git("rev-parse", "develop")).toBe(develop);
    expect(repo.git("show", `${result.snapshot}:hello.txt`)).toBe("hello");
    expect(repo.git("-C", result.worktree, "branch", "--show-current")).toBe(result.branch);
  });

  it("puts back a branch of the user's that the agent committed to in passing", async () => {
    const { repo, run, develop } = await withDevelop();
    const result = await run({
      agent: `git checkout -q develop; git commit -q --allow-empty -m oops; git merge -q --no-edit --no-ff $(git commit-tree -m x -p main main:); git checkout -q -; ${work}`,
    });
    expect(repo.git("rev-parse", "develop")).toBe(develop);
    expect(warningCodes(result)).toEqual(["branch_restored"]);
  });

  it("leaves alone what the user commits meanwhile", async () => {
    const { box, repo, start, logged, settled } = await yard();
    const gate = box.gate();
    const run = await start({ agent: `echo waiting; ${gate.wait}; ${work}` });
    await logged(run, /waiting/);
    const mine = repo.commit({ "mine.txt": "" });
    await gate.open();
    const message = expect.stringContaining("That may have been you");
    const warnings = ["checkout_changed", "refs_changed"].map((code) => ({ code, message }));
    expect(await settled(run)).toMatchObject({ status: "succeeded", warnings });
    expect(repo.git("rev-parse", "main")).toBe(mine);
  });

  it.each(["git checkout -qb my-idea", "git checkout -q --detach", "true"])(
    "folds commits made after `%s` into one",
    async (first) => {
      const { repo, run } = await yard();
      const result = await run({
        agent: `${first}; for n in 1 2; do touch $n; git add .; git commit -qm $n; done; touch 3`,
      });
      expect(repo.filesIn(result.commit)).toEqual(["1", "2", "3", "README.md"]);
      expect(repo.git("rev-parse", `${result.commit}^`)).toBe(repo.git("rev-parse", "main"));
      expect(repo.git("branch", "--format=%(refname:short)").split("\n")).toEqual([result.branch, "main"]);
    },
  );

  it("snapshots and commits to the right repository after `git init`", async () => {
    const { repo, run } = await yard();
    const result = await run({ agent: `rm .git; git init -q; ${work}; git add .; git commit -qm mine` });
    expect(repo.git("show", `${result.snapshot}:hello.txt`)).toBe("hello");
    expect(repo.treeOf(result.branch)).toBe(result.verifiedTree);
    expect(warningCodes(result)).toEqual(["git_dir_replaced"]);
  });

  it("refuses to let an agent delete the user's branches and tags", async () => {
    const { repo, run, develop } = await withDevelop();
    repo.git("tag", "v1", develop);
    await run({ agent: `git branch -D develop; git tag -d v1; git update-ref -d refs/heads/develop; ${work}` });
    expect(repo.git("rev-parse", "develop", "v1")).toBe(`${develop}\n${develop}`);
  });

  it("refuses an agent's push", async () => {
    const { box, repo, run } = await yard();
    repo.sh("git clone -q --bare . ../origin.git; git remote add origin $PWD/../origin.git");
    await run({ agent: `${work}; git add .; git commit -qm mine; git push origin HEAD:main; true` });
    expect(box.at(box.file("origin.git")).git("rev-list", "--all", "--count")).toBe("1");
  });
});

describe("secrets", () => {
  const everything = (repo) => repo.git("log", "--all", "--patch");

  it.each(["true", "git add .; git commit -qm all"])(
    "keeps a copied .env out of every ref when .gitignore is emptied (%s)",
    async (then) => {
      const { repo, run } = await yard({ files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" } });
      repo.write({ ".env": "KEY=hunter2\n" });
      const result = await run({ agent: `: >.gitignore; ${work}; ${then}` });
      expect(result.status).toBe("succeeded");
      expect(everything(repo)).not.toContain("hunter2");
    },
  );

  it("stops when a hook stages the copied file", async () => {
    const { repo, run } = await yard({ files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" } });
    repo.write({ ".env": "KEY=hunter2\n", ".git/hooks/pre-commit": "#!/bin/sh\ngit add --all\n" });
    expect(await run({ agent: `: >.gitignore; ${work}` })).toMatchObject({ reason: "tree_unstable", commit: null });
    expect(everything(repo)).not.toContain("hunter2");
  });

  it("keeps a key that was committed and then deleted out of every ref", async () => {
    const { repo, run } = await yard();
    const result = await run({
      agent: `echo hunter2 >key; git add .; git commit -qm a; git rm -q key; git commit -qm b; ${work}`,
    });
    expect(result.status).toBe("succeeded");
    expect(everything(repo)).not.toContain("hunter2");
  });
});

it("reports a change to the shared configuration that went round the guard", async () => {
  const { run } = await yard();
  const result = await run({ agent: `${realGit} config core.autocrlf input; ${work}` });
  expect(result.warnings).toEqual([{ code: "git_config_changed", message: expect.stringContaining("core.autocrlf") }]);
});
