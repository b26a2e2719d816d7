import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { warningCodes, yard } from "../support/yard.ts";

const pinned = (name) => fileURLToPath(new URL(`clis/node_modules/.bin/${name}`, import.meta.url));
const agent = "echo hello >hello.txt";

describe("Git LFS", () => {
  async function withLfs() {
    const context = await yard({ tools: ["git-lfs"] });
    context.repo.sh("git lfs install; git lfs track '*.bin'");
    context.repo.commit({ "model.bin": "weights\n" });
    return context;
  }

  it.each([
    ["fetch", "weights"],
    ["skip", "git-lfs"],
  ])(
    "with %s gives the checks %s, keeps untouched files out of the diff and stores new ones as pointers",
    async (lfs, content) => {
      const { repo, run, configure } = await withLfs();
      await configure({ lfs });
      const result = await run({ agent: "touch model.bin; echo more >new.bin", checks: [`grep ${content} model.bin`] });
      expect(result).toMatchObject({ status: "succeeded", warnings: [] });
      expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("new.bin");
      expect(repo.git("show", `${result.commit}:new.bin`)).toMatch(/^version .*git-lfs/);
    },
  );

  it("does not hold a slow checkout to the time limit for commands", async () => {
    const { box, repo, start, settled, configure } = await withLfs();
    const [entered, gate] = [box.gate("entered"), box.gate()];
    await configure({ commandTimeoutMinutes: 0.000001 });
    repo.git("config", "core.hooksPath", "/dev/null");
    repo.git(
      "config",
      "filter.lfs.process",
      `sh -c 'test -e ${box.file("once")} || { touch ${box.file("once")}; ${entered.wait}; ${gate.wait}; }; exec git-lfs filter-process'`,
    );
    const run = await start({ agent, checks: [{ run: "grep weights model.bin", timeoutMinutes: 1 }] });
    await entered.open();
    await gate.open();
    expect((await settled(run)).status).toBe("succeeded");
  });

  it("names a missing object before anything is spent, and warns where LFS is not set up", async () => {
    const { repo, run } = await withLfs();
    repo.sh("rm -r .git/lfs/objects");
    expect(await run({ agent })).toMatchObject({ reason: "checkout_failed", worktree: null, calls: [] });
    repo.sh("git lfs uninstall");
    expect(warningCodes(await run({ agent }))).toEqual(["lfs_missing"]);
  });
});

describe("signing", () => {
  it("signs with an SSH key", async () => {
    const { box, repo, run } = await yard({ tools: ["ssh-keygen"] });
    const key = box.file("key");
    repo.sh(`ssh-keygen -q -t ed25519 -N '' -f ${key}; echo "dev@example.com $(cat ${key}.pub)" >${key}.allowed
      git config gpg.format ssh; git config user.signingkey ${key}; git config gpg.ssh.allowedSignersFile ${key}.allowed
      git config commit.gpgsign true`);
    expect(repo.git("log", "-1", "--format=%G?", (await run({ agent })).commit)).toBe("G");
  });

  it("signs with a GPG key after the hooks, and stops without one", async () => {
    const { box, repo, run, resume } = await yard({ tools: ["gpg", "gpgconf"] });
    mkdirSync(join(box.env.HOME, ".gnupg"));
    chmodSync(join(box.env.HOME, ".gnupg"), 0o700);
    onTestFinished(() => void repo.sh("gpgconf --kill all"));
    repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\n" });
    repo.git("config", "commit.gpgsign", "true");
    const failed = await run({ agent });
    expect(failed).toMatchObject({ reason: "signing_failed", commit: null });
    repo.sh("gpg --batch --passphrase '' --quick-generate-key 'Dev <dev@example.com>' ed25519");
    expect(repo.git("log", "-1", "--format=%G?", (await resume(failed)).commit)).toBe("G");
  });
});

describe("husky and lint-staged", () => {
  const files = {
    ".husky/pre-commit": "lint-staged\n",
    ".lintstagedrc.json": '{ "*.txt": "sed -i s/hello/HELLO/" }',
    "notes.md": "",
  };

  it.each([
    ["set up by the run", ["husky"], "true"],
    ["installed only in the user's checkout", [], "husky"],
  ])("run when %s, and leave the user's configuration and stash alone", async (_, setup, install) => {
    const { box, repo, runAll } = await yard({ files });
    for (const name of ["husky", "lint-staged"]) symlinkSync(pinned(name), join(box.bin, name));
    repo.sh(`${install}; echo mine >notes.md; git stash -q`);
    const state = () => [
      readFileSync(join(repo.path, ".git/config"), "utf8"),
      repo.git("stash", "list", "--format=%H"),
    ];
    const before = state();
    for (const run of await runAll({ specs: ["One", "Two", "Three"], setup, agent, parallel: 3 })) {
      expect(run).toMatchObject({ status: "succeeded", warnings: [] });
      expect(repo.git("show", `${run.commit}:hello.txt`)).toBe("HELLO");
      expect(repo.treeOf(run.commit)).toBe(run.verifiedTree);
    }
    expect(state()).toEqual(before);
  });
});

it.each([
  ["npm", "npm test", { "package.json": '{ "scripts": { "test": "grep hello hello.txt" } }' }],
  ["make", "make test", { Makefile: "test:\n\tgrep hello hello.txt\n" }],
  [
    "python3",
    "python3 -m pytest",
    { "test_hello.py": 'def test_hello():\n    assert "hello" in open("hello.txt").read()\n' },
  ],
])("detects and runs the checks of a project for %s", async (tool, line, files) => {
  const { repo, run } = await yard({ tools: [tool], files: { ...files, ".npmrc": "update-notifier=false\n" } });
  const result = await run({ agent: "echo $RAILYARD_ROLE | sed s/fixer/hello/ >hello.txt", checks: null });
  expect(result.receipts.map(({ checks }) => checks.map((check) => [check.run, check.exitCode === 0]))).toEqual([
    [[line, false]],
    [[line, true]],
    // The first run of pytest has left its caches, so a clean room confirms the pass.
    ...(tool === "python3" ? [[[line, true]]] : []),
  ]);
  expect(repo.git("diff", "--name-only", "main", result.commit)).toBe("hello.txt");
});
