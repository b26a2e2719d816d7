import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../support/scratch.ts";
import { openRailyard, roles, warningCodes, yard } from "../support/yard.ts";

const agent = "echo hello >hello.txt";

describe("ignored files and set-up", () => {
  const files = {
    ".gitignore": ".env\n.env.local\nnode_modules/\nprivate.key\n",
    ".worktreeinclude": ".env\napps/web/.env.local\n",
    "apps/web/index.js": "",
  };

  it("copies what .worktreeinclude lists, sets up before the agent, and commits none of it", async () => {
    const { repo, run } = await yard({ files });
    repo.write({ ".env": "A=1\n", "apps/web/.env.local": "B=2\n", "private.key": "k", "node_modules/x/.env": "C" });
    const result = await run({
      setup: ["test ! -e node_modules && mkdir node_modules && cp .env node_modules/installed"],
      agent: `test -f node_modules/installed && ${agent}`,
      checks: ["grep A=1 .env && grep B=2 apps/web/.env.local && test ! -e private.key"],
    });
    expect(result).toMatchObject({ status: "succeeded", warnings: [] });
    expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("hello.txt");
  });

  it("spends nothing when set-up fails, shows its output, and goes on once the cause is gone", async () => {
    const { box, run, resume } = await yard();
    const failed = await run({ setup: [`cat ${box.file("registry")}`], agent });
    expect(failed).toMatchObject({ status: "failed", reason: "setup_failed", calls: [], cost: { kind: "none" } });
    expect(failed.message).toContain("No such file");
    box.at(box.root).write({ registry: "up" });
    expect(await resume(failed)).toMatchObject({ status: "succeeded", decision: "on_review" });
  });

  it("keeps what set-up creates or changes out of the commit, even where git does not ignore it", async () => {
    const { repo, run } = await yard({ files: { lock: "v1\n" } });
    const result = await run({
      setup: ["echo $PWD >paths.local; echo v2 >lock"],
      agent,
      checks: ["test -f paths.local"],
    });
    expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("hello.txt");
    expect(warningCodes(result)).toEqual(["setup_changed_files"]);
  });

  it("keeps out what set-up made when .gitignore is emptied, but not what the agent wrote there or edited", async () => {
    const { repo, run } = await yard({ files: { ".gitignore": ".env\ngen/\n" } });
    const result = await run({
      setup: ["mkdir gen; touch gen/made deps.lock; echo SECRET=1 >.env"],
      agent: ": >.gitignore; touch gen/mine; echo dep >deps.lock; echo B=2 >>.env",
    });
    expect(repo.filesIn(result.commit)).toEqual([".gitignore", "deps.lock", "gen/mine"]);
  });

  it("reports a hook that set-up installs for every worktree", async () => {
    const { run } = await yard();
    const result = await run({ setup: ['touch "$(git rev-parse --git-path hooks)/pre-push"'], agent });
    expect(result.warnings).toEqual([{ code: "git_hooks_changed", message: expect.stringContaining("pre-push") }]);
  });

  it("warns when the checks saw an edit to a copied file, and leaves the user's own as it was", async () => {
    const { box, repo, run } = await yard({ files });
    repo.sh(`echo A=1 >${box.file("shared.env")}; ln -s ${box.file("shared.env")} .env`);
    const result = await run({ agent: `echo SKIP=1 >>.env; ${agent}` });
    expect(warningCodes(result)).toEqual(["local_file_changed"]);
    expect(readFileSync(box.file("shared.env"), "utf8")).toBe("A=1\n");
  });

  it("tears down however the run ends, and sets up again before it goes on", async () => {
    const { box, run, resume, configure } = await yard();
    const note = (word) => `echo ${word} >>${box.file("order")}`;
    await configure({ setup: [note("up")], teardown: [note("down")] });
    const failed = await run({ agent: `${note("agent")}; ${agent}; test -e ${box.file("ready")}` });
    box.at(box.root).write({ ready: "" });
    expect([failed.status, (await resume(failed)).status]).toEqual(["failed", "succeeded"]);
    expect(readFileSync(box.file("order"), "utf8")).toBe("up\nagent\ndown\nup\nagent\ndown\n");
  });
});

describe("submodules", () => {
  async function withSubmodules() {
    const context = await yard();
    const { box, repo } = context;
    const add = "git -c protocol.file.allow=always submodule --quiet";
    box.repository({ "inner.txt": "inner\n" }, { name: "inner" });
    box.repository({ "lib.txt": "v1\n" }, { name: "lib" }).sh(`${add} add ../inner deep; git commit -qm nest`);
    repo.sh(`${add} add ../lib vendor/lib; ${add} update --init --recursive`);
    repo.sh("cd vendor/lib; echo local-only >lib.txt; git commit -qam local; cd ../..; git commit -qam pin");
    return context;
  }

  it("fills nested ones from local objects, without touching the shared configuration", async () => {
    const { repo, run } = await withSubmodules();
    const config = repo.sh("cat .git/config");
    const result = await run({
      agent,
      checks: ["grep local-only vendor/lib/lib.txt && grep inner vendor/lib/deep/inner.txt"],
    });
    expect(result).toMatchObject({ status: "succeeded", warnings: [] });
    expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("hello.txt");
    expect(repo.sh("cat .git/config")).toBe(config);
  });

  it("names one that cannot be filled, and leaves no half-made worktree", async () => {
    const { box, repo, run } = await withSubmodules();
    repo.sh(`git update-index --cacheinfo 160000,${"1".repeat(40)},vendor/lib; git commit -qm lost`);
    const result = await run({ agent });
    expect(result).toMatchObject({ reason: "submodule_unavailable", worktree: null, branch: null, calls: [] });
    expect(result.message).toContain("vendor/lib");
    expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
    expect(repo.git("branch", "--format=%(refname:short)")).toBe("main");
    expect(readdirSync(box.file("data/worktrees"))).toEqual([]);
  });

  it.each([
    ["an edit", "echo pass >vendor/lib/lib.txt"],
    ["a new file", "echo pass >vendor/lib/deep/new.txt"],
    ["a hidden edit", "cd vendor/lib; git update-index --skip-worktree lib.txt; echo pass >lib.txt"],
    ["a commit", "cd vendor/lib; echo pass >lib.txt; git commit -qam mine"],
  ])("refuses a receipt for %s inside one", async (_, cheat) => {
    const { run, configure } = await withSubmodules();
    await configure({ maxAttempts: 1 });
    const result = await run({ agent: `${agent}; ${cheat}; true`, checks: ["grep -r pass vendor"] });
    expect(result).toMatchObject({ status: "failed", reason: "dirty_submodule", commit: null, receipts: [] });
  });
});

describe("the base", () => {
  async function cloned(branch) {
    const context = await yard({ branch });
    const { box, repo } = context;
    repo.sh(`git clone -q --bare . ../origin.git; git remote add origin ../origin.git; git fetch -q origin`);
    box.at(box.root).sh("git clone -q origin.git other");
    const other = box.at(box.file("other"));
    const newest = other.commit({ "newer.txt": "pushed by someone else\n" });
    other.git("push", "--quiet");
    repo.git("checkout", "--quiet", "-b", "wip");
    repo.commit({ "wip.txt": "" });
    return { ...context, newest };
  }

  it.each([
    ["master", "git remote set-head origin master"],
    ["develop", "git remote set-head origin develop"],
    ["trunk", "git remote set-head origin --delete"],
  ])("is the remote's %s, freshly fetched (after %s)", async (branch, arrange) => {
    const { repo, run, newest } = await cloned(branch);
    repo.sh(arrange);
    const tracking = repo.git("for-each-ref", "refs/remotes");
    const result = await run({ agent });
    expect(result).toMatchObject({ baseBranch: branch, baseCommit: newest, warnings: [] });
    expect(repo.git("rev-parse", `${result.commit}^`)).toBe(newest);
    expect(repo.git("for-each-ref", "refs/remotes")).toBe(tracking);
  });

  it("is the current branch without a remote", async () => {
    const { repo, run } = await yard({ branch: "develop" });
    expect(await run({ agent })).toMatchObject({ baseBranch: "develop", baseCommit: repo.git("rev-parse", "develop") });
  });

  it("follows the checkout that the user works from", async () => {
    const { box, repo, railyard, run } = await yard();
    repo.git("worktree", "add", "--quiet", "-b", "topic", "../linked");
    await railyard.openProject({ path: box.file("linked") });
    expect((await run({ agent })).baseBranch).toBe("topic");
    repo.git("worktree", "remove", "../linked");
    await railyard.openProject({ path: repo.path });
    expect(await run({ agent })).toMatchObject({ baseBranch: "main", status: "succeeded" });
  });

  it("is the local branch when it is named outright, and must exist", async () => {
    const { repo, run, start } = await cloned("main");
    expect(await run({ agent, baseBranch: "wip" })).toMatchObject({ baseCommit: repo.git("rev-parse", "wip") });
    for (const baseBranch of ["nope", "--upload-pack=x", "main~1"])
      await expect(start({ agent, baseBranch })).rejects.toMatchObject({ code: "invalid_base_branch" });
  });

  it("warns about unpushed commits, and about a remote that does not answer", async () => {
    const { box, repo, run } = await cloned("main");
    repo.sh("git remote set-head origin main; git checkout -q main; git commit -q --allow-empty -m unpushed");
    expect(warningCodes(await run({ agent }))).toEqual(["base_ahead_locally"]);
    rmSync(box.file("origin.git"), { recursive: true });
    const offline = await run({ agent });
    expect(warningCodes(offline)).toEqual(["base_not_fetched"]);
    expect(offline.baseCommit).toBe(repo.git("rev-parse", "main"));
  });

  it("supplies railyard.yaml, which the agent's own copy cannot change", async () => {
    const { run, configure } = await yard({ files: { "railyard.yaml": "checks: [test -f wanted.txt]\n" } });
    await configure({ maxAttempts: 1 });
    const result = await run({ agent: "echo 'checks: [\"true\"]' >railyard.yaml", checks: null });
    expect(result).toMatchObject({ reason: "checks_failed", checks: [{ run: "test -f wanted.txt", exitCode: 1 }] });
  });
});

it("starts twenty runs at once while config.lock is held, and changes no git configuration", async () => {
  const { box, repo, runAll } = await yard();
  repo.sh("git config --global branch.autoSetupMerge always; touch .git/config.lock");
  const configuration = () => repo.sh(`cat .git/config ${box.env.HOME}/.gitconfig`);
  const before = configuration();
  const specs = Array.from({ length: 20 }, (_, index) => `Task ${index}`);
  const runs = await runAll({
    specs,
    agent: 'echo "$RAILYARD_SLOT $RAILYARD_PORT_FIRST $TMPDIR" >place',
    parallel: 20,
  });
  expect(runs.map(({ status }) => status)).toEqual(specs.map(() => "succeeded"));
  const places = runs.map(({ commit }) => repo.git("show", `${commit}:place`).split(" "));
  for (const column of [0, 1, 2]) expect(new Set(places.map((place) => place[column])).size).toBe(20);
  expect(configuration()).toBe(before);
  expect(existsSync(join(repo.path, ".git/config.lock"))).toBe(true);
});

it("leaves the user's checkout, index, stash and settings as they were, uncommitted work included", async () => {
  const { box, repo, run } = await yard({ files: { "a.txt": "a\n", "b.txt": "b\n", "c.txt": "c\n" } });
  repo.sh("echo stashed >c.txt; git stash -q; echo staged >a.txt; git add a.txt; echo dirty >b.txt; echo new >d.txt");
  const state = () => ({
    index: readFileSync(join(repo.path, ".git/index")),
    rest: repo.sh(
      `cat *.txt .git/HEAD .git/config ${box.env.HOME}/.gitconfig; ls -A . .git/hooks; git stash list --format=%H%gs; git rev-parse main`,
    ),
  });
  const before = state();
  const result = await run({
    agent: "cat a.txt b.txt >seen.txt; git config user.name Agent; git config --global core.editor x",
  });
  expect(repo.git("show", `${result.commit}:seen.txt`)).toBe("a\nb");
  expect(repo.git("log", "-1", "--format=%an", result.commit)).toBe("Dev");
  expect(state()).toEqual(before);
});

it("never takes a branch that exists", async () => {
  const { repo, run } = await yard();
  repo.git("branch", "fix/1-fix-the-login-page");
  const result = await run({ agent, specs: ["Fix the login page"] });
  expect(result.branch).toBe("fix/1-fix-the-login-page-2");
  expect(roles(result)).toEqual(["developer"]);
  expect(repo.git("rev-parse", "fix/1-fix-the-login-page")).toBe(repo.git("rev-parse", "main"));
});

it("refuses a folder without git, or without commits, and says how to fix it", async () => {
  const box = scratch();
  const railyard = await openRailyard(box);
  const open = () => railyard.openProject({ path: box.env.HOME });
  await expect(open()).rejects.toMatchObject({
    code: "not_a_repository",
    message: expect.stringContaining("git init"),
  });
  box.at(box.env.HOME).git("init", "--quiet");
  await expect(open()).rejects.toMatchObject({ code: "no_commits", message: expect.stringContaining("git commit") });
  expect(await railyard.listProjects()).toEqual({ projects: [] });
});
