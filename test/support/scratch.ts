import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { exec } from "./exec.ts";

const TOOLS =
  `git sh env cat echo cp mv rm ln mkdir mkfifo mktemp touch chmod test true false ls grep sed tr cut sort head
  tail wc tee seq sleep date basename dirname uname expr`.split(/\s+/);

/** Fails, rather than skips, where a suite's prerequisite is missing. */
export function locate(tool) {
  const folders = ["/usr/bin", "/bin", ...process.env.PATH.split(delimiter)];
  const found = folders.map((folder) => join(folder, tool)).find((path) => existsSync(path));
  if (!found) throw new Error(`This test needs ${tool}. Install it: .ci/run lists what the suites need.`);
  return found;
}

/** A text that starts with `#!` becomes executable. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** A home, a PATH and an environment that hold nothing of the machine's user. Removed when the test ends. */
export function scratch({ tools = [], env: extra = {} } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "railyard-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const bin = join(root, "bin");
  mkdirSync(bin);
  for (const tool of [...TOOLS, ...tools]) symlinkSync(locate(tool), join(bin, tool));
  symlinkSync(process.execPath, join(bin, "node"));
  writeFiles(root, { "home/.gitconfig": "[user]\n\tname = Dev\n\temail = dev@example.com\n" });
  const env = {
    HOME: join(root, "home"),
    PATH: bin,
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    RAILYARD_HOME: join(root, "data"),
    ...extra,
  };

  function at(path) {
    const run = (command, args) => exec({ command, args, cwd: path, env }).trimEnd();
    const git = (...args) => run("git", args);
    return {
      path,
      git,
      sh: (line) => run("sh", ["-ec", line]),
      write: (files) => writeFiles(path, files),
      commit(files, message = "Change") {
        writeFiles(path, files);
        git("add", "--all");
        git("commit", "--quiet", "--allow-empty", "--message", message);
        return git("rev-parse", "HEAD");
      },
      filesIn: (revision) => git("ls-tree", "-r", "--name-only", revision).split("\n"),
      treeOf: (revision) => git("rev-parse", `${revision}^{tree}`),
    };
  }

  function repository(files = { "README.md": "Hello\n" }, { name = "repo", branch = "main" } = {}) {
    mkdirSync(join(root, name));
    const repo = at(join(root, name));
    repo.git("init", "--quiet", `--initial-branch=${branch}`);
    repo.commit(files, "Start");
    return repo;
  }

  /** A named pipe at which a stub waits until the test lets it go on. */
  function gate(name = "gate") {
    const path = join(root, name);
    at(root).sh(`mkfifo ${name}`);
    return { wait: `read _ <${path}`, open: () => writeFile(path, "\n") };
  }

  return { root, bin, env, at, repository, gate, file: (name) => join(root, name) };
}

/** A zombie has ended: it only waits for a parent that may never come. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}
