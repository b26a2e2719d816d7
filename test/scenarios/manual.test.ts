// The examples are read from the pages, and run as a reader would run them: against the built command and library.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { linkPeers } from "../../apps/server/src/peers.ts";
import { defaultSettings } from "../../packages/core/src/api.ts";
import { connect } from "../../packages/http/src/client.ts";
import { claudeStub, STUB_TOOLS } from "../support/claude-stub.ts";
import { cliIn } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { trail } from "../support/yard.ts";
import { blocksOf, example, linesOf, PAGES, ROOT, tokensOf } from "../manual/pages.ts";

const CHECK = "grep -x hello hello.txt";

/** A machine with `railyard` and a stub for Claude Code on its PATH, and a shell in its repository. */
function reader(files = { "railyard.yaml": `checks: ["${CHECK}"]` }) {
  const env = { npm_config_offline: "true", npm_config_update_notifier: "false" };
  const box = scratch({ tools: ["npm", ...STUB_TOOLS], env });
  const repo = box.repository(files);
  claudeStub(box);
  writeFiles(box.bin, { railyard: `#!/bin/sh\nexec node '${join(ROOT, "dist/cli.mjs")}' "$@"\n` });
  const cli = cliIn(box, repo.path);

  const saveSpec = () => repo.write({ "spec.md": example("docs/getting-started.md", "Run a spec", "md") });
  return { box, repo, cli, saveSpec };
}

it("gets started: from the demo, through a spec and its review, to a merge", async () => {
  const scripts = { test: `test ! -e hello.txt || ${CHECK}` };
  const { repo, cli, saveSpec } = reader({ "package.json": JSON.stringify({ scripts }) });
  // The package suite installs the tarball.
  const blocks = blocksOf("docs/getting-started.md", "sh").filter(({ under }) => under !== "Install");
  saveSpec();
  const printed = {};
  let run;
  for (const line of blocks.flatMap(({ text }) => linesOf(text))) {
    if (/RUN|DELIVERY/.test(line)) run ??= (await cli(["runs", "--json"])).json.runs[0];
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

// One server does for all of these, since starting it takes longer than most of them.
it("takes the examples of a loop, a provider, a spec, a profile, railyard.yaml and settings", async () => {
  const { box, repo, cli, saveSpec } = reader({ "railyard.yaml": `checks: ["grep Try NOTES.md || ${CHECK}"]` });
  const profile = example("docs/profiles.md", "Profiles", "json");
  saveSpec();
  repo.write({ "loop.yaml": example("docs/loops.md", "The file", "yaml") });
  repo.sh(example("docs/loops.md", "The file", "sh"));
  repo.sh(example("docs/plugins.md", "Write a provider", "sh"));

  const api = connect({ url: cli.server().url, token: readFileSync(box.file("data/token"), "utf8").trim() });
  const { id: projectId } = await api.openProject({ path: repo.path });
  const [tried, looped] = (await api.listRuns({ projectId })).runs;
  expect([tried.provider, tried.status]).toEqual(["acme", "succeeded"]);
  expect(trail(await api.getRun(looped)).join(" ")).toMatch(/build:done verify:failed fix:done verify:passed/);
  expect(repo.git("show", `${looped.commit}:hello.txt`)).toBe("hello");

  const spec = await api.parseSpec({ text: example("docs/specs.md", "The file", "md") });
  expect(await api.createSpec({ ...spec, projectId })).toMatchObject({ priority: "high", labels: ["bug"], advice: [] });
  for (const [, template] of profile.matchAll(/"agent": "(.+?)"/g)) await api.createAgent({ projectId, template });
  repo.write({ "team.json": profile });
  expect(repo.sh("railyard profile create team --file team.json")).toContain("migration-writer");

  const yaml = ["docs/configuration.md", "docs/proof.md"].map((page) => blocksOf(page, "yaml")[0].text);
  repo.commit({ "railyard.yaml": yaml.join("\n") });
  const lines = PAGES.flatMap((page) => blocksOf(page, "sh")).flatMap(({ text }) => linesOf(text));
  repo.sh(lines.filter((line) => /^railyard config (set|add) /.test(line)).join("\n"));
  expect((await cli(["config", "--json"])).json.settings).toMatchObject({
    setup: [{ run: "npm ci" }],
    checks: [{ run: "npm run lint" }, { run: "npm test", cwd: "apps/web", report: "junit.xml" }],
    quickChecks: [{ run: expect.stringContaining("$RAILYARD_CHANGED_PATHS") }],
    variables: ["DATABASE_URL"],
    timeZone: "Europe/Berlin",
  });
});

it("has a row for every setting, and for no other", () => {
  const named = tokensOf("docs/configuration.md", "table")
    .filter(({ under }) => under === "Settings")
    .flatMap(({ rows }) => rows.flatMap(([name]) => name.text.match(/(?<=`)\w+/g)));
  expect(named.toSorted()).toEqual(Object.keys(defaultSettings).toSorted());
});
