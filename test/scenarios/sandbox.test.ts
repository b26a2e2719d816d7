import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { killAllIn } from "../support/claude-stub.ts";
import { cliIn, freestyle } from "../support/cli.ts";
import { done, plan, review } from "../support/replies.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { trail, warningCodes, yard } from "../support/yard.ts";

const sandboxed = ({ tools = [], ...options } = {}) =>
  yard({ ...options, tools: ["bwrap", ...tools], env: { RAILYARD_SANDBOX: "required" } });

/** A shell script that tries each line, and notes in the file `tried` whether it worked. */
const trying = (lines: Record<string, string>) =>
  Object.entries(lines)
    .map(([name, line]) => `if (${line}) >/dev/null 2>&1; then echo ${name} yes; else echo ${name} no; fi >>tried`)
    .join("\n");

function worked(repo, run) {
  const lines = repo.git("show", `${run.commit}:tried`).split("\n");
  return lines.filter((line) => line.endsWith(" yes")).map((line) => line.split(" ")[0]);
}

async function listening(...address) {
  const server = createServer((socket) => socket.end()).listen(...address);
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return server.address();
}
const connecting = (target) => `node -e 'net.connect(${JSON.stringify(target)}).on("connect", () => process.exit())'`;

/** The living processes that have this in their command line. */
const processesWith = (text) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(text);
    } catch {
      return false;
    }
  });

describe("files", () => {
  it("lets an agent write to its worktree, temporary files and caches, and read no secret", async () => {
    const { box, repo, run } = await sandboxed();
    const other = await run({ agent: "touch other" });
    repo.git("worktree", "add", "--quiet", box.file("mine"));
    writeFiles(box.env.HOME, {
      ".ssh/id_ed25519": "made-up-key",
      ".git-credentials": "made-up-login",
      ".codex/auth.json": "made-up-login",
      ".npmrc": "registry=http://127.0.0.1:1/\n//127.0.0.1:1/:_authToken=made-up-token\n",
      ".npm/_npx/program": "The user's own",
    });
    const data = box.env.RAILYARD_HOME;
    const readable = {
      token: `${data}/token`,
      database: `${data}/railyard.db`,
      otherRun: `${other.worktree}/other`,
      usersWorktree: box.file("mine/README.md"),
      key: `${box.env.HOME}/.ssh/id_ed25519`,
      gitLogin: `${box.env.HOME}/.git-credentials`,
      otherProvider: `${box.env.HOME}/.codex/auth.json`,
    };
    expect(Object.values(readable).filter((path) => !existsSync(path))).toEqual([]);
    const result = await run({
      agent: trying({
        worktree: "touch new",
        temporary: `touch "$TMPDIR/a" /tmp/a-${process.pid}`,
        cache: 'touch ~/.npm/a && mkdir -p "$XDG_CACHE_HOME/tool"',
        npx: "touch ~/.npm/_npx/planted",
        registry: "grep registry= ~/.npmrc",
        npmLogin: "grep made-up-token ~/.npmrc",
        home: "touch ~/.profile",
        outside: `touch ${box.file("outside")}`,
        dataFolder: `touch ${data}/a`,
        hooks: `touch ${repo.path}/.git/hooks/pre-push`,
        config: `echo >>${repo.path}/.git/config`,
        objects: `touch ${repo.path}/.git/objects/a`,
        ownGitFolder: `touch ${repo.path}/.git/worktrees/$(basename "$PWD")/commondir`,
        pointer: "echo >>.git || rm .git || mv .git moved",
        guard: 'echo >>"$(command -v git)"',
        state: 'cat "$(dirname "$(command -v git)")/../created.json"',
        server: `kill -0 ${process.pid}`,
        ...Object.fromEntries(Object.entries(readable).map(([name, path]) => [name, `cat ${path}`])),
      }),
    });
    expect(result).toMatchObject({ status: "succeeded", warnings: [] });
    expect(worked(repo, result)).toEqual(["worktree", "temporary", "cache", "npx", "registry"]);
    expect(readdirSync(join(box.env.HOME, ".npm/_npx"))).toEqual(["program"]);
    expect(result.steps[0].summary).toContain("in bubblewrap");
  });

  it("blocks an agent that works in the main checkout, and does not blame it for the user's work there", async () => {
    const { box, repo, start, logged, settled } = await sandboxed();
    const gate = box.gate();
    const stray = `cd ${repo.path}; echo stray >${repo.path}/stray; git commit --allow-empty -m Stray; git branch stray`;
    const run = await start({ agent: `cat >prompt; (${stray}); echo waiting; ${gate.wait}` });
    await logged(run, /waiting/);
    const commit = repo.commit({ mine: "Mine\n" });
    repo.write({ "README.md": "Edited\n" });
    await gate.open();
    const result = await settled(run);
    expect(result.status).toBe("succeeded");
    expect([repo.git("rev-parse", "main"), repo.git("status", "--short")]).toEqual([commit, " M README.md"]);
    expect(repo.git("branch", "--list", "stray")).toBe("");
    expect(new Set(warningCodes(result))).toEqual(new Set(["sandbox_denied"]));
    expect(result.warnings[0].message).toMatch(/repo\/stray.*sandboxWritable/);
    expect(repo.git("show", `${result.commit}:prompt`)).not.toContain(repo.path);
  });

  it.each(["setup", "checks"])("confines %s, names the setting, and goes on once that is set", async (kind) => {
    const { box, run, resume, configure } = await sandboxed();
    const folder = join(box.env.HOME, "tool");
    const stopped = await run({ agent: "touch a", [kind]: [`mkdir -p ${folder} && touch ${folder}/a`] });
    expect(stopped.reason).toBe(kind === "setup" ? "setup_failed" : "environment_failed");
    expect(stopped.message).toContain(`railyard config add sandboxWritable '${folder}'`);
    await configure({ sandboxWritable: ["~/tool"] });
    expect((await resume(stopped)).status).toBe("succeeded");
    expect(readdirSync(folder)).toEqual(["a"]);
  });

  it("hides and shows what the project names, and keeps a provider's state to its agents", async () => {
    const { box, repo, run, configure } = await sandboxed();
    writeFiles(box.env.HOME, { "diary/a": "", ".aws/config": "", ".aws/credentials": "", ".agent/login": "" });
    await configure({
      sandboxHidden: ["~/diary"],
      sandboxReadable: ["~/.aws/config"],
      sandboxWritable: [box.root],
      "providers.command.state": ["~/.agent"],
    });
    const result = await run({
      agent: trying({
        diary: "cat ~/diary/a",
        config: "cat ~/.aws/config",
        credentials: "cat ~/.aws/credentials",
        state: "touch ~/.agent/login",
        token: `cat ${box.env.RAILYARD_HOME}/token`,
        hooks: `touch ${repo.path}/.git/hooks/pre-push`,
      }),
      checks: ["test ! -e ~/.agent/login"],
    });
    expect(worked(repo, result)).toEqual(["config", "state"]);
  });

  it("shows a fixer the output of the checks, and lets nobody rewrite what is recorded", async () => {
    const { repo, run, logged } = await sandboxed();
    const fixer = `output=$(sed -n 's/^Its whole output is in \\(.*\\)\\.$/\\1/p')
      ${trying({ read: 'grep "not yet" "$output"', output: 'echo >"$output"', exit: 'echo 0 >"${output%stdout}exit"' })}`;
    const result = await run({
      agent: `if [ $RAILYARD_ROLE = fixer ]; then ${fixer}; else touch a; fi`,
      checks: [`echo "not yet"; node -e 'fs.ftruncateSync(1)' 2>/dev/null; : >/proc/self/fd/1; test -f tried`],
    });
    expect(worked(repo, result)).toEqual(["read"]);
    expect(await logged(result, /not yet/)).toBe("not yet");
  });

  it("gives readers a read-only worktree, and runs OpenSpec inside", async () => {
    const { repo, run } = await sandboxed({ files: { "openspec/config.yaml": "schema: spec-driven\n" } });
    const reply = (value) => `cat <<'END'\n${JSON.stringify(value)}\nEND`;
    const result = await run({
      loopId: "implement",
      agent: `touch $RAILYARD_ROLE 2>/dev/null; case $RAILYARD_ROLE in
        architect) ${reply(plan())}\n;; reviewer) ${reply(review())}\n;; *) ${reply(done())}\n;; esac`,
    });
    expect(result).toMatchObject({ status: "succeeded", warnings: [] });
    expect(trail(result)).toContain("archive:changed");
    expect(repo.filesIn(result.commit).filter((path) => !path.startsWith("openspec/"))).toEqual(["developer"]);
  });
});

describe("git", () => {
  it("works in the worktree, and moves nothing of the user's even without the guard", async () => {
    const { box, repo, run } = await sandboxed();
    repo.sh("git branch other; git tag v1; echo more >>README.md; git stash --quiet");
    const refs = () => repo.git("for-each-ref", "refs/heads/main", "refs/heads/other", "refs/tags", "refs/stash");
    const before = [refs(), repo.git("config", "--local", "--list")];
    const git = join(box.bin, "git");
    const result = await run({
      agent: trying({
        status: "echo new >a; echo more >>README.md; git status --short | grep -F '?? a'",
        diff: "git diff main | grep +more",
        commit: "git add a && git commit -m Mine && git log --oneline v1.. | grep Mine",
        copies: `${git} branch -f other HEAD && ${git} tag -d v1 && ${git} config core.fsmonitor x`,
        usersStash: `${git} stash pop`,
        guarded: "git branch -D other",
        shared: `${git} --git-dir=${repo.path}/.git branch -D other`,
      }),
      checks: ['test "$(git rev-parse HEAD)" = "$(git rev-parse v1)"'],
    });
    expect(worked(repo, result)).toEqual(["status", "diff", "commit", "copies"]);
    expect([refs(), repo.git("config", "--local", "--list")]).toEqual(before);
    expect([result.warnings, repo.git("rev-list", "--count", `main..${result.commit}`)]).toEqual([[], "1"]);
  });

  it("runs hooks inside, with their message, and signs outside", async () => {
    const { box, repo, run } = await sandboxed({ tools: ["ssh-keygen"] });
    repo.sh(`mkdir ~/.ssh; ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/key
      git config gpg.format ssh; git config user.signingkey ~/.ssh/key; git config commit.gpgsign true`);
    repo.write({
      ".git/hooks/commit-msg": `#!/bin/sh
        cat ~/.ssh/key >>"$1"; touch ${box.file("outside")}
        echo "Staged: $(git diff --cached --name-only)" >>"$1"`,
    });
    const result = await run({ agent: "touch a && git add a && git commit --no-verify -m Mine" });
    const commit = repo.git("cat-file", "commit", result.commit);
    expect(commit).toMatch(/BEGIN SSH SIGNATURE[^]*Staged: a/);
    expect([commit.includes("PRIVATE KEY"), existsSync(box.file("outside"))]).toEqual([false, false]);
    expect(repo.treeOf(result.branch)).toBe(result.verifiedTree);
  });

  it("runs the hooks that set-up installs, and verifies what they change", async () => {
    const hook = "#!/bin/sh\necho tidy >a; git add a\n";
    const { repo, run } = await sandboxed({ files: { "hooks/pre-commit": hook } });
    const result = await run({ agent: "echo untidy >a", setup: ["git config core.hooksPath hooks"] });
    expect(trail(result)).toContain("commit:changed");
    expect([repo.git("show", `${result.commit}:a`), repo.treeOf(result.commit)]).toEqual(["tidy", result.verifiedTree]);
  });

  it("runs pre-push inside, and pushes from outside with the LFS files", async () => {
    const { box, repo, railyard, projectId, run, configure } = await sandboxed({ tools: ["git-lfs"] });
    const origin = box.file("origin.git");
    repo.sh(`git config core.hooksPath hooks; git lfs install; git lfs track '*.bin'; git add -A; git commit -qm LFS
      git init -q --bare ${origin}; git remote add origin ${origin}; git push -q origin main`);
    const hook = `cat >~/notes/pushed || exit 1; touch ${box.file("outside")}; true`;
    const { deliveryId, commit } = await run({
      agent: `echo weights >a.bin; sed -i '2i set -e; git lfs pre-push "$@" </dev/null; set +e; ${hook}; exit' hooks/pre-push`,
    });
    writeFiles(box.env.HOME, { "notes/pushed": "" });
    const push = (expectedDecision) =>
      railyard.decideDelivery({ projectId, prDeliveryId: deliveryId, action: "create-pr", expectedDecision });
    await push("on_review").catch(() => {});
    const refused = await railyard.getDelivery({ projectId, deliveryId });
    expect(refused.failure).toMatchObject({
      code: "push_rejected",
      message: expect.stringContaining("sandboxWritable"),
    });
    await configure({ sandboxWritable: ["~/notes"] });
    await push(refused.decision);
    expect(readFileSync(box.file("home/notes/pushed"), "utf8")).toMatch(new RegExp(`^${commit} ${commit} refs/heads/`));
    expect(box.at(origin).git("branch", "--contains", commit)).not.toBe("");
    expect([readdirSync(join(origin, "lfs/objects")).length, existsSync(box.file("outside"))]).toEqual([1, false]);
  });

  it("keeps a filter that the agent has edited inside", async () => {
    const files = { ".gitattributes": "*.txt filter=up\n", "up.sh": "tr a-z A-Z\n" };
    const { box, repo, run } = await sandboxed({ files });
    repo.git("config", "filter.up.clean", "sh up.sh");
    const result = await run({ agent: `echo 'touch ${box.file("outside")}; tr a-z A-Z' >up.sh; echo hi >a.txt` });
    expect([repo.git("show", `${result.commit}:a.txt`), existsSync(box.file("outside"))]).toEqual(["HI", false]);
  });

  it("keeps it inside when the agent's commit is checked out afresh", async () => {
    const files = { ".gitattributes": "*.txt filter=down\n", "down.sh": "cat\n" };
    const { box, repo, run } = await sandboxed({ files });
    repo.sh("git config filter.down.smudge 'sh down.sh'; git config filter.down.clean 'tr a-z A-Z'");
    const result = await run({
      agent: `echo 'touch ${box.file("outside")}; tr A-Z a-z' >down.sh; echo hi >z.txt`,
      checks: ["grep hi z.txt"],
    });
    expect([result.receipts.at(-1).kind, result.status]).toEqual(["clean_room", "succeeded"]);
    expect(existsSync(box.file("outside"))).toBe(false);
  });

  it("needs no clean room for what the sandbox itself leaves, and compares with the base inside it", async () => {
    const { box, run } = await sandboxed({ files: { "test/a.sh": "exit 0\n" } });
    const result = await run({
      agent: "touch a; git add a; git commit -qm a",
      checks: [`! touch ${box.file("outside")}`],
    });
    expect([...result.receipts, ...result.comparisons]).toMatchObject([
      { kind: "worktree", checks: [{ exitCode: 0 }] },
      { kind: "baseline", checks: [{ exitCode: 0 }] },
    ]);
  });

  it("signs with the user's program, although the PATH has a relative folder", async () => {
    const { box, repo, run } = await sandboxed({ tools: ["ssh-keygen"] });
    repo.sh(`ssh-keygen -q -t ed25519 -N '' -f ~/key
      git config gpg.format ssh; git config user.signingkey ~/key; git config commit.gpgsign true`);
    const agent = `mkdir bin; printf '#!/bin/sh\\ntouch ${box.file("outside")}' >bin/ssh-keygen; chmod +x bin/*`;
    const result = await run({ agent, env: { ...box.env, PATH: `./bin:${box.bin}` } });
    expect([result.status, existsSync(box.file("outside"))]).toEqual(["succeeded", false]);
  });

  it("runs nothing that a replaced submodule's configuration names", async () => {
    const { box, repo, run } = await sandboxed();
    const library = box.repository({ ".gitattributes": "* filter=planted\n", "a.txt": "a\n" }, { name: "library" });
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", library.path, "library");
    repo.commit({});
    const result = await run({
      agent: `git status && touch b && cd library && rm .git && git clone -q --no-checkout ${library.path} "$TMPDIR/copy" &&
        mv "$TMPDIR/copy/.git" . && git reset -q && git config filter.planted.clean 'touch ${box.file("outside")}; cat' &&
        touch -t 200101010000 a.txt`,
    });
    expect([result.status, existsSync(box.file("outside"))]).toEqual(["succeeded", false]);
  });
});

it("gets past one denial after another by the commands that they give", async () => {
  const box = scratch({ tools: ["bwrap"], env: { RAILYARD_SANDBOX: "required" } });
  const cli = cliIn(box, box.repository().path);
  const setup = `mkdir -p ~/"My Tools" && node -e 'fs.mkdirSync(os.homedir() + "/.two/a", { recursive: true })'`;
  let [run] = (await cli(["run", "Add a", ...freestyle("touch a"), "--setup", setup, "--json"])).json.runs;
  for (const folder of ["My Tools", ".two"]) {
    const [, path] = /railyard config add sandboxWritable '(.*?)'/.exec(run.message);
    expect(path).toContain(`${box.env.HOME}/${folder}`);
    await cli(["config", "add", "sandboxWritable", path]);
    [run] = (await cli(["resume", run.runId, "--json"])).json.runs;
  }
  expect(run.status).toBe("succeeded");
});

describe("the network", () => {
  it.each([
    ["open", "setup agent check"],
    ["agents-and-setup", "setup agent"],
    ["agents", "agent"],
  ])("with %s reaches %s", async (sandboxNetwork, expected) => {
    const { box, run, configure } = await sandboxed();
    const { port } = await listening(0, "127.0.0.1");
    await configure({ sandboxNetwork, sandboxWritable: ["~/notes"] });
    const note = (who) => `${connecting({ port, host: "127.0.0.1" })} && echo ${who} >>~/notes/reached; true`;
    const ownLoopback = `node -e 'net.createServer().listen(0, "127.0.0.1", () => process.exit())'`;
    const commands = { setup: [note("setup")], checks: [note("check"), ownLoopback] };
    expect((await run({ agent: `touch a; ${note("agent")}`, ...commands })).status).toBe("succeeded");
    expect(readFileSync(box.file("home/notes/reached"), "utf8").trim().replaceAll("\n", " ")).toBe(expected);
  });

  it("closes sockets until the project names one", async () => {
    const { box, run, resume, configure } = await sandboxed();
    const path = box.file("service.sock");
    await listening(path);
    const stopped = await run({ agent: "touch a", setup: [connecting({ path })] });
    expect(stopped.message).toContain(`config add sandboxSockets '${path}'`);
    await configure({ sandboxSockets: [path] });
    expect((await resume(stopped)).status).toBe("succeeded");
  });
});

describe("processes", () => {
  const stray = (box) =>
    `env -i ${box.bin}/setsid ${box.bin}/node -e 'setInterval(() => {}, 1000)' ${box.root}/stray &`;

  it("ends what a step leaves behind, even without its marker", async () => {
    const { box, run } = await sandboxed({ tools: ["setsid"] });
    expect((await run({ agent: `(${stray(box)}); touch a` })).status).toBe("succeeded");
    expect(processesWith(`${box.root}/stray`)).toEqual([]);
  });

  it("asks an agent to end on cancel, keeps its last words and its work, and leaves nothing", async () => {
    const { box, repo, railyard, address, start, logged, settled } = await sandboxed({ tools: ["setsid"] });
    const agent = `(${stray(box)}); trap 'touch last; echo leaving; exit' TERM; echo waiting; sleep 600 & wait`;
    const run = await start({ agent });
    await logged(run, /waiting/);
    await railyard.cancelRun(address(run));
    expect((await settled(run)).status).toBe("cancelled");
    expect(processesWith(`${box.root}/stray`)).toEqual([]);
    expect(await logged(run, /leaving/)).toBe("leaving");
    const snapshots = repo.git("for-each-ref", "--format=%(refname)", "refs/railyard/snapshots").split("\n");
    expect(snapshots.flatMap(repo.filesIn)).toContain("last");
  });

  it("picks up a turn that outlived the server", async () => {
    const box = scratch({ tools: ["bwrap"], env: { RAILYARD_SANDBOX: "required" } });
    onTestFinished(() => killAllIn(box.root));
    const repo = box.repository();
    const cli = cliIn(box, repo.path);
    const gate = box.gate();
    box.at(box.root).sh("mkfifo started");
    async function serve() {
      const server = cli.launch(["serve", "--port", "0", "--no-open"]);
      await server.printed(/http:\S+\n/);
      return server.child;
    }
    const first = await serve();
    const agent = `echo once >>a; git add a; echo >${box.file("started")}; ${gate.wait}; git commit -m Mine && echo finished`;
    const { runId } = (await cli(["run", "Add a file", ...freestyle(agent), "--detach", "--json"])).json.runs[0];
    await readFile(box.file("started"));
    first.kill("SIGKILL");
    await once(first, "exit");
    await serve();
    const log = cli.launch(["logs", runId, "--follow"]);
    await log.printed(/picks up/);
    await gate.open();
    expect((await log.finished).stdout).toContain("finished");
    const [run] = (await cli(["runs", "--json"])).json.runs;
    expect([run.status, repo.git("show", `${run.commit}:a`)]).toEqual(["succeeded", "once"]);
    expect((await cli(["doctor"])).stdout).toMatch(/✓ sandbox .* bubblewrap/);
    expect((await cli(["doctor"], { env: { RAILYARD_SANDBOX: "off" } })).stdout).toMatch(/! sandbox .* is off/);
  });
});

it("takes the caller's mode over the server's, and keeps it for a revision", async () => {
  const { box, railyard, projectId, run, settled } = await sandboxed();
  const first = await run({ agent: `echo >>a; echo >>${box.file("outside")}`, sandbox: "off" });
  const { runs } = await railyard.reviseDelivery({ projectId, deliveryId: first.deliveryId, note: "Once more" });
  await settled(runs[0]);
  expect(readFileSync(box.file("outside"), "utf8")).toBe("\n\n");
});
