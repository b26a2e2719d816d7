// The examples are read from the pages, and run as a reader would run them: against the built command and library.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { linkPeers } from "../../apps/server/src/peers.ts";
import { defaultSettings } from "../../packages/core/src/api.ts";
import { claudeStub, STUB_TOOLS } from "../support/claude-stub.ts";
import { cliIn } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { blocksOf, example, linesOf, PAGES, ROOT, tokensOf } from "../manual/pages.ts";

const CHECK = "grep -x hello hello.txt";

/** A machine with `railyard` and a stub for Claude Code on its PATH, and a shell in its repository. */
function reader(files = { "railyard.yaml": `checks: ["${CHECK}"]` }) {
  const env = { npm_config_offline: "true", npm_config_update_notifier: "false" };
  const box = scratch({ tools: ["npm", ...STUB_TOOLS], env });
  const repo = box.repository(files);
  const stub = claudeStub(box);
  writeFiles(box.bin, { railyard: `#!/bin/sh\nexec node '${join(ROOT, "dist/cli.mjs")}' "$@"\n` });
  const cli = cliIn(box, repo.path);
  const json = async (...args) => (await cli([...args, "--json"])).json;
  const saveSpec = () => repo.write({ "spec.md": example("docs/getting-started.md", "Run a spec", "md") });
  return { box, repo, stub, json, saveSpec };
}

it("gets started: from the demo, through a spec and its review, to a merge", async () => {
  const scripts = { test: `test ! -e hello.txt || ${CHECK}` };
  const { repo, json, saveSpec } = reader({ "package.json": JSON.stringify({ scripts }) });
  // The package suite installs the tarball.
  const blocks = blocksOf("docs/getting-started.md", "sh").filter(({ under }) => under !== "Install");
  saveSpec();
  const printed = {};
  let run;
  for (const line of blocks.flatMap(({ text }) => linesOf(text))) {
    if (/RUN|DELIVERY/.test(line)) run ??= (await json("runs")).runs[0];
    const typed = line.replace("RUN", run?.runId).replace("DELIVERY", run?.deliveryId).replace("accept", "$& --yes");
    printed[line.split(" ")[1]] = repo.sh(`${typed} 2>&1`);
  }
  expect(printed).toMatchObject({
    demo: expect.stringMatching(/✗ verify[^]*✓ verify/),
    init: expect.stringContaining("npm test"),
    run: expect.stringMatching(new RegExp(`${run.runId}[^]*architect[^]*fixer[^]*reviewer[^]*${run.deliveryId}`)),
    inbox: expect.stringContaining("Add a greeting"),
    review: expect.stringContaining("holds the one line"),
    diff: expect.stringContaining("+hello"),
    open: expect.stringContaining("/sign-in#"),
  });
  expect([repo.treeOf("main"), readFileSync(join(repo.path, "hello.txt"), "utf8")]).toEqual([
    run.verifiedTree,
    "hello\n",
  ]);
});

it("runs the library's programs", () => {
  const { box, repo } = reader();
  linkPeers(box.root);
  const [embedding, overHttp, terminal, ...others] = blocksOf("docs/library.md", "js").map(({ text }) => text);
  function node(source) {
    writeFiles(box.root, { "example.mjs": source });
    return repo.sh("node ../example.mjs");
  }
  expect(node(embedding.replace("} finally {", `${terminal}\n$&`))).toMatch(/^succeeded$[^]*On branch main/m);
  expect(node(overHttp)).toMatch(/name: 'repo'[^]*403 tier_required$/);
  expect(others).toEqual([]);
});

it("runs the loops", async () => {
  const { repo, json, saveSpec } = reader();
  saveSpec();
  repo.write({ "loop.yaml": example("docs/loops.md", "The file", "yaml") });
  expect(repo.sh(example("docs/loops.md", "The file", "sh"))).toContain("is published");
  const [run, ...others] = (await json("runs")).runs;
  expect([run.verifiedTree, repo.git("show", `${run.commit}:hello.txt`), others]).toEqual([
    repo.treeOf(run.commit),
    "hello",
    [],
  ]);
});

it("makes, tests, installs and runs a provider", async () => {
  const { repo, json } = reader({ "railyard.yaml": "checks: [grep Try NOTES.md]" });
  repo.sh(example("docs/plugins.md", "Write a provider", "sh"));
  expect((await json("runs")).runs).toMatchObject([{ provider: "acme", status: "succeeded" }]);
});

it("takes the examples of railyard.yaml, of settings, of a spec and of a profile", async () => {
  const yaml = [
    example("docs/configuration.md", "Configuration", "yaml"),
    example("docs/proof.md", "Large repositories", "yaml"),
  ];
  const { repo, json } = reader({ "railyard.yaml": yaml.join("\n") });
  const changes = PAGES.flatMap((page) => blocksOf(page, "sh"))
    .flatMap(({ text }) => linesOf(text))
    .filter((line) => /^railyard config (set|add) /.test(line));
  repo.sh(changes.join("\n"));
  expect((await json("config")).settings).toMatchObject({
    setup: [{ run: "npm ci" }],
    checks: [{ run: "npm run lint" }, { run: "npm test", cwd: "apps/web", report: "junit.xml" }],
    quickChecks: [{ run: expect.stringContaining("$RAILYARD_CHANGED_PATHS") }],
    variables: ["DATABASE_URL"],
    timeZone: "Europe/Berlin",
  });

  const profile = example("docs/profiles.md", "Profiles", "json");
  repo.write({ "spec.md": example("docs/specs.md", "The file", "md"), "team.json": profile });
  expect(await json("spec", "add", "spec.md")).toMatchObject({ priority: "high", labels: ["bug"], advice: [] });
  for (const [, agent] of profile.matchAll(/"agent": "(.+?)"/g)) await json("agent", "create", "--template", agent);
  expect(await json("profile", "create", "team", "--file", "team.json")).toMatchObject({ name: "team" });
});

it("has a row for every setting, and for no other", () => {
  const named = tokensOf("docs/configuration.md", "table")
    .filter(({ under }) => under === "Settings")
    .flatMap(({ rows }) => rows.flatMap(([name]) => name.text.match(/(?<=`)\w+/g)));
  expect(named.toSorted()).toEqual(Object.keys(defaultSettings).toSorted());
});
