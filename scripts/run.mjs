// Runs the project's tasks with the pinned pnpm, so that Node and git are all that a newcomer needs.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { dependencyHash, root, sourceHash, TEMPORAL_PLUGIN, temporalPluginHash } from "./hashes.mjs";

const [task, ...args] = process.argv.slice(2);
if (args.includes("--full") || process.env.npm_config_full) process.env.TEST_FULL = "1";

/** TypeScript 7, which is four times as quick. Other tools need the API of 6, whose command has the same name. */
const TSC = "../typescript-native/bin/tsc";

function run(command, argv, options = {}) {
  const { status, error } = spawnSync(command, argv, { cwd: root, stdio: "inherit", ...options });
  if (error) console.error(`${command} could not be run: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const tool = (name, argv, options) => run(join(options?.cwd ?? root, "node_modules/.bin", name), argv, options);

/** Runs tools side by side, one to a core. Each one's output is shown whole, and all are heard before a failure ends it. */
async function together(tools) {
  const waiting = tools.values();
  let failed = false;
  async function work() {
    for (const [name, ...argv] of waiting) {
      const child = spawn(join(root, "node_modules/.bin", name), argv, {
        cwd: root,
        stdio: ["ignore", "pipe", "pipe"],
      });
      const output = [];
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (piece) => output.push(piece));
      const [status] = await once(child, "close");
      await new Promise((resolve) => process.stdout.write(Buffer.concat(output), resolve));
      failed ||= status !== 0;
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed) process.exit(1);
}

/** Standard output is kept for the result of `railyard`. */
const aside = (env = {}) => ({ stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });

function unlessCurrent(stamp, hash, work) {
  const file = join(root, stamp);
  if (existsSync(file) && readFileSync(file, "utf8") === hash) return;
  work();
  writeFileSync(file, hash);
}

const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const install = () =>
  unlessCurrent("node_modules/.installed", dependencyHash(), () =>
    run("npx", ["--yes", packageManager, "install", "--frozen-lockfile"], aside({ CI: "true" })),
  );

/** The web app comes second, because tsdown empties `dist`. */
function bundle(env) {
  tool("tsdown", ["--logLevel", "error"], aside(env));
  tool("vite", ["build", "--logLevel", "error"], {
    ...aside({ NODE_ENV: "production" }),
    cwd: join(root, "packages/ui"),
  });
}

const build = () => unlessCurrent("dist/.built", sourceHash(), bundle);
const ours = ["--full", "--force"];
const suite = (...names) =>
  tool("vitest", ["run", ...names.map((name) => `--project=${name}`), ...args.filter((arg) => !ours.includes(arg))]);

function installPinned() {
  const cwd = join(root, "test/real/clis");
  unlessCurrent("test/real/clis/node_modules/.installed", readFileSync(join(cwd, "package.json"), "utf8"), () => {
    run("npm", ["ci", "--ignore-scripts"], { cwd });
    run(process.execPath, ["node_modules/@anthropic-ai/claude-code/install.cjs"], { cwd });
  });
}

function fromCondaForge(prefix, ...wanted) {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run("micromamba", ["create", "--quiet", "--yes", "--prefix", prefix, ...channel, ...wanted], aside());
}

/** Kimi does not run on Node 20. */
function installNewerNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return;
  const prefix = join(root, "test/real/clis/node_modules/.node");
  const wanted = "nodejs=22.22";
  unlessCurrent("test/real/clis/node_modules/.node-installed", wanted, () => {
    console.error("Kimi needs Node 22.19 or later. Getting one with micromamba; on such a Node, none is needed.");
    fromCondaForge(prefix, wanted);
  });
}

/** Its package asks for a git of its own, and the machine's will do. */
function installGitea() {
  const wanted = "gitea=1.25.5";
  unlessCurrent("test/real/clis/node_modules/.gitea-installed", wanted, () =>
    fromCondaForge(join(root, "test/real/clis/node_modules/.gitea"), "--no-deps", wanted),
  );
}

/** Temporal's server, and the SDK that its plugin needs. */
function installTemporal() {
  const wanted = "temporalio-cli=1.7.0";
  unlessCurrent("test/cluster/node_modules/.temporal-installed", wanted, () =>
    fromCondaForge(join(root, "test/cluster/node_modules/.temporal"), "--no-deps", wanted),
  );
  const cwd = join(root, TEMPORAL_PLUGIN);
  unlessCurrent(
    `${TEMPORAL_PLUGIN}/node_modules/.installed`,
    readFileSync(join(cwd, "package-lock.json"), "utf8"),
    () => run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd, ...aside() }),
  );
}

/** `npm test` leaves the plugin out, because its types need the SDK. */
async function buildTemporalPlugin() {
  await together([
    [TSC, "--project", TEMPORAL_PLUGIN],
    ["oxlint", "--type-aware", "--deny-warnings", "--config", `${TEMPORAL_PLUGIN}/oxlint.json`, TEMPORAL_PLUGIN],
  ]);
  unlessCurrent(`${TEMPORAL_PLUGIN}/dist/.built`, temporalPluginHash(), () =>
    run("npm", ["run", "--silent", "build"], { cwd: join(root, TEMPORAL_PLUGIN), ...aside() }),
  );
}

const tasks = {
  async start() {
    build();
    // npm has moved to the checkout and put its tools on the PATH. Railyard should see neither.
    process.chdir(process.env.INIT_CWD ?? ".");
    const added = /(node_modules[\\/]\.bin|node-gyp-bin)$/;
    process.env.PATH = process.env.PATH.split(delimiter)
      .filter((folder) => !added.test(folder))
      .join(delimiter);
    process.argv.splice(2, 1);
    await import(pathToFileURL(join(root, "dist/cli.mjs")).href);
  },

  async test() {
    if (args.length === 0)
      await together([
        [TSC, "--project", "."],
        [TSC, "--project", "packages/ui"],
        ["oxlint", "--type-aware", "--deny-warnings"],
        ["depcruise", "packages", "plugins", "apps"],
        ["knip"],
        ["oxfmt", "--check"],
      ]);
    build();
    suite("main", "release");
  },

  scenarios() {
    build();
    suite("scenarios");
  },

  real() {
    build();
    installPinned();
    installNewerNode();
    installGitea();
    suite("real");
  },

  crash() {
    build();
    installPinned();
    suite("crash");
  },

  async cluster() {
    build();
    installTemporal();
    await buildTemporalPlugin();
    suite("cluster");
  },

  bench() {
    build();
    const where = ["--yes", "--package", packageManager, "--call", "command -v pnpm"];
    process.env.BENCH_PNPM = spawnSync("npx", where, { encoding: "utf8" }).stdout.trim();
    tool("vitest", ["run", "--project=bench", "--no-file-parallelism", ...args]);
  },

  async "bench-cluster"() {
    build();
    installTemporal();
    await buildTemporalPlugin();
    suite("bench-cluster");
  },

  browser() {
    build();
    suite("browser");
  },

  screenshots() {
    build();
    suite("screenshots");
  },

  "bench-web"() {
    build();
    suite("bench-web");
  },

  /** All the wider suites share one pool of workers, so that no core idles while one suite's longest file ends. */
  async wide() {
    build();
    tasks.pinned();
    await buildTemporalPlugin();
    tool("vitest", [
      "run",
      ...["scenarios", "real", "crash", "cluster", "package", "browser"].map((name) => `--project=${name}`),
      ...args,
    ]);
  },

  pinned() {
    installPinned();
    installNewerNode();
    installGitea();
    installTemporal();
  },

  package: () => suite("package"),

  format: () => tool("oxfmt", []),

  docs: () => tool("vitest", ["run", "--project", "main", "test/manual/references", "--update"]),

  migrations() {
    const cwd = join(root, "packages/adapters-sqlite");
    const flags = [
      "--dialect",
      "sqlite",
      "--schema",
      "src/schema/index.ts",
      "--out",
      "migrations",
      "--casing",
      "snake_case",
    ];
    tool("drizzle-kit", ["generate", ...flags, ...args], { cwd });
    run(process.execPath, ["scripts/embed-migrations.mjs"], { cwd });
  },

  freeze() {
    const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    if (existsSync(join(root, "test/release/frozen", version)) && !args.includes("--force")) {
      console.error(
        `${version} is frozen already. Raise the version in package.json or, if nobody has been given this one, run \`npm run freeze -- --force\`.`,
      );
      process.exit(1);
    }
    tasks.prepare();
    suite("freeze");
  },

  /** Type declarations take several times as long as the bundle, so they are made only for a package. */
  prepare: () => unlessCurrent("dist/.typed", sourceHash(), () => bundle({ RAILYARD_TYPES: "1" })),
};

// `pnpm install` runs `prepare` too.
if (task !== "prepare" || !process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // The pinned programs are fetched beside another task, which may be installing the workspace.
  if (task !== "pinned") install();
  await tasks[task]();
}
