import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { breaksBetween } from "../release/breaks.ts";
import { frozenSurface, releases } from "../release/releases.ts";
import { typeSurface } from "../release/surfaces/types.ts";
import { cliIn } from "../support/cli.ts";
import { exec, passes } from "../support/installer.ts";
import { script } from "../support/replies.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const work = mkdtempSync(join(tmpdir(), "railyard-package-"));
const source = join(work, "source");
const clone = join(work, "clone");
const tarball = () =>
  join(
    work,
    readdirSync(work).find((name) => name.endsWith(".tgz")),
  );
afterAll(() => rmSync(work, { recursive: true, force: true }));

beforeAll(() => {
  const listed = exec(checkout, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of listed.filter((name) => name && existsSync(join(checkout, name))))
    cpSync(join(checkout, file), join(source, file));
  exec(source, "git", "init", "--quiet");
  exec(source, "git", "add", "--all");
  exec(
    source,
    "git",
    "-c",
    "user.name=Dev",
    "-c",
    "user.email=dev@example.com",
    "commit",
    "--quiet",
    "--no-gpg-sign",
    "-m",
    "Copy",
  );
});

function install(name, what) {
  const folder = join(work, name);
  mkdirSync(folder);
  writeFiles(folder, { "package.json": '{ "private": true, "type": "module" }' });
  exec(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", what);
  copyFileSync(join(checkout, "examples/embed.mjs"), join(folder, "embed.mjs"));
  return folder;
}

/** The demo's and the example's results, each with the tree that its commit really has. */
async function deliveriesFrom(folder) {
  const box = scratch();
  const demo = await cliIn(box, box.root, join(folder, "node_modules/.bin/railyard"))(["demo", "--json"]);
  const example = JSON.parse(box.at(folder).sh(`TMPDIR=${box.root} node embed.mjs`));
  return [demo.json.runs[0], example].map((run) => [
    run.status,
    box.at(run.worktree).treeOf(run.commit) === run.verifiedTree,
  ]);
}

const DELIVERED = [
  ["succeeded", true],
  ["succeeded", true],
];

it("starts from a fresh clone with npm alone", () => {
  exec(work, "git", "clone", "--quiet", source, "clone");
  exec(clone, "npm", "start", "--", "--version");
  const box = scratch({ tools: ["npm"] });
  cliIn(box, clone, join(clone, "dist/cli.mjs"));
  const printed = box.at(clone).sh("npm_config_update_notifier=false npm start -- demo --json");
  const [run] = JSON.parse(printed.split("\n").at(-1)).runs;
  expect(box.at(run.worktree).treeOf(run.commit)).toBe(run.verifiedTree);
  expect(exec(clone, "git", "status", "--porcelain")).toBe("");
});

it("works from the tarball, with its notices, its types and OpenSpec", async () => {
  // As the README has it: in the clone, which has its dependencies by now.
  exec(clone, "npm", "pack", "--pack-destination", work);
  const folder = install("from-tarball", tarball());
  expect(await deliveriesFrom(folder)).toEqual(DELIVERED);
  const installed = join(folder, "node_modules/railyard");
  expect(readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.md"), "utf8")).toMatch(
    /## drizzle-orm[\s\S]*## effect[\s\S]*## hono/,
  );
  expect(existsSync(join(installed, "LICENSE"))).toBe(true);

  const box = scratch();
  const repo = box.repository({ "openspec/specs/.gitkeep": "" });
  writeFiles(folder, {
    "consumer.ts": `import { createRailyard, type Run } from "railyard";
      import { definePlugin } from "railyard/plugin";
      import { scriptedProvider } from "railyard/testing";
      const plugin = definePlugin({ id: "mine", apiVersion: 1, setup: () => ({ providers: [{ ...scriptedProvider, id: "mine" }] }) });
      const railyard = await createRailyard({ plugins: [plugin] });
      const { id: projectId } = await railyard.openProject({ path: ${JSON.stringify(repo.path)} });
      const providerOptions = ${JSON.stringify({ script: script() })};
      const { runs } = await railyard.startRuns({ projectId, specs: ["Greet"], checks: ["true"], provider: "mine", providerOptions });
      let last: Run | undefined;
      for await (last of railyard.watchRun(runs[0]));
      // @ts-expect-error A spec needs a title.
      await railyard.createSpec({ projectId }).catch(() => {});
      await railyard.close();
      console.log(last?.commit);`,
  });
  const flags = [
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
    "--typeRoots",
    join(checkout, "node_modules/@types"),
  ];
  exec(folder, join(checkout, "node_modules/typescript/bin/tsc"), ...flags, "consumer.ts");
  expect(repo.filesIn(box.at(folder).sh("node consumer.js")).join()).toContain("openspec/changes/archive/");
});

it("passes publint, and attw as a package of ES modules", () => {
  passes("publint", "run", tarball(), "--strict");
  passes("attw", tarball(), "--profile", "esm-only", "--no-definitely-typed");
});

it.each(releases)("keeps the types of %s", (release) => {
  const types = typeSurface(join(work, "from-tarball/node_modules/railyard"));
  expect(breaksBetween(frozenSurface(release, "types"), types)).toEqual([]);
});

it("makes a plugin of under 60 lines that passes conformance and runs a spec, with its models and prices", async () => {
  const box = scratch({ tools: ["npm"], env: { npm_config_offline: "true" } });
  const repo = box.repository();
  const cli = cliIn(box, repo.path, join(work, "from-tarball/node_modules/.bin/railyard"));
  const json = async (...args) => (await cli([...args, "--json"])).json;
  const { folder } = await json("plugin", "new", box.file("acme"));
  expect(readFileSync(join(folder, "index.mjs"), "utf8").split("\n").length).toBeLessThan(60);
  expect(box.at(folder).sh("node --test --test-reporter=tap")).toMatch(/# pass 6\n# fail 0/);

  await json("plugin", "add", folder);
  rmSync(folder, { recursive: true });
  const flags = ["--provider", "acme", "--model", "acme-large", "--loop", "freestyle", "--max-cost", "1"];
  const [run] = (await json("run", "Take notes", "--check", "grep 'Take notes' NOTES.md", ...flags)).runs;
  const cost = { kind: "estimated", usd: 0.0075 };
  expect(run).toMatchObject({ status: "succeeded", verifiedTree: repo.treeOf(run.commit), cost });
  expect((await json("cost", "--by", "model")).rows).toMatchObject([{ name: "acme-large", cost }]);
  expect((await cli(["review", run.deliveryId])).stdout).toContain("about $0.0075");
  expect((await cli(["providers", "acme"])).stdout).toMatch(
    /acme-small \(default\), acme-large[\s\S]*acme-large +5 +25/,
  );
});

it("works from a git URL", async () => {
  expect(await deliveriesFrom(install("from-git", `git+file://${source}`))).toEqual(DELIVERED);
});
