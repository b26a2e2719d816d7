import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { cliIn, freestyle } from "../support/cli.ts";
import { githubToken, noise } from "../support/credentials.ts";
import { desk } from "../support/deliveries.ts";
import { scratch } from "../support/scratch.ts";
import { warningCodes } from "../support/yard.ts";

const TOKEN = githubToken();
const PASSWORD = `${noise("password", 6)}"${noise("rest", 6)}`;
const LOCAL = { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" };

/** An agent's line that prints a token which is not in that line. */
const printing = (token) => `echo ${token.slice(0, 2)}''${token.slice(2)}`;
const leak = (path = "config.js", token = TOKEN) => `{ echo one; ${printing(token)}; } >${path}`;
const places = ({ failure }) => failure?.secrets?.findings.map(({ path, line, kind }) => [path, line, kind]);
const pushed = (d) => d.hub.remote.git("branch", "--format=%(refname:short)").split("\n");

const allow = (d, { deliveryId: prDeliveryId, failure }, api = d.railyard, action = "create-pr") =>
  api.decideDelivery({
    projectId: d.projectId,
    prDeliveryId,
    action,
    expectedDecision: "pr_failed",
    allowSecrets: failure.secrets.id,
  });

function filesHolding(folder, ...values) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return paths.filter((path) => values.some((value) => readFileSync(join(folder, path)).includes(value)));
}

describe("a likely credential", () => {
  it("is warned of, holds the push, and goes out only on an admin's word, labelled", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent: `${leak()}; ${printing(TOKEN)}` });
    expect(run.warnings).toEqual([
      { code: "secret_found", message: expect.stringContaining("a GitHub token at config.js:2") },
    ]);

    const held = await d.decide(run, "create-pr", "create-pr");
    expect(held).toMatchObject({ decision: "pr_failed", failure: { code: "secret_found" } });
    expect(held.next).toContain(`create-pr --allow-secrets ${held.failure.secrets.id}`);
    expect(JSON.stringify([held.failure, run.warnings])).not.toContain(TOKEN.slice(4, 12));

    const { secret } = await d.railyard.createToken({
      name: "agent",
      tiers: ["read", "write", "spend", "destructive"],
    });
    const agent = connect({ url: "http://127.0.0.1", token: secret, fetch: d.railyard.fetch });
    await expect(allow(d, held, agent)).rejects.toMatchObject({ code: "tier_required" });
    await expect(allow(d, held, d.railyard, "merge-local")).rejects.toMatchObject({ code: "invalid_request" });
    expect(pushed(d)).toEqual(["main"]);

    const opened = await allow(d, held);
    expect(opened).toMatchObject({ decision: "pr_draft", failure: null });
    expect(warningCodes(opened.runs[0])).toEqual(["secret_found", "secret_overridden"]);
    expect(d.hub.prs[0].body).toContain("secret_overridden");
    expect(d.hub.prs[0].body).not.toContain(TOKEN);

    const revised = await d.revise(run, { note: "More", agent: "echo three >>config.js" });
    expect([revised.decision, d.hub.headOf(d.hub.prs[0])]).toEqual(["pr_draft", revised.head.commit]);
  });

  it("is still held after a revision has deleted it, and an override covers only what was seen", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent: leak() });
    const first = await d.decide(run, "create-pr");
    const revised = await d.revise(run, { note: "Move it", agent: `rm config.js; ${leak("b.js", githubToken(2))}` });
    const second = await d.decide(revised, "create-pr");
    expect(places(second)).toEqual([
      ["config.js", 2, "a GitHub token"],
      ["b.js", 2, "a GitHub token"],
    ]);
    expect((await allow(d, { ...second, failure: first.failure })).failure.message).toContain("for other findings");
    expect(pushed(d)).toEqual(["main"]);
  });

  it("holds the automatic push to an open pull request, and the one after a merge with others' commits", async () => {
    const d = await desk({ forge: true });
    const run = await d.run({ agent: "echo hello >hello.txt", openPullRequest: true });
    await d.latest(run);
    const revised = await d.revise(run, { note: "Configure", agent: leak() });
    expect([revised.decision, d.hub.headOf(d.hub.prs[0])]).toEqual(["pr_failed", run.commit]);
    expect(revised.next).toContain("dismiss");

    const theirs = d.hub.push(run.branch, { "theirs.js": githubToken("theirs") });
    const merged = await d.decide(revised, "create-pr", "recover-and-retry");
    expect([places(merged), d.hub.headOf(d.hub.prs[0])]).toEqual([[["config.js", 2, "a GitHub token"]], theirs]);
    expect((await allow(d, merged)).decision).toBe("pr_draft");
  });

  it("is found in a message, a file's name, a key store, UTF-16 and a file that attributes call binary", async () => {
    const d = await desk({ forge: true });
    d.box.at(d.box.root).write({ wide: Buffer.from(`\ufeff${githubToken(3)}`, "utf16le") });
    const agent = `echo '* -diff' >.gitattributes; ${leak("'é x.js'")}; echo x >release.p12
      cp ${d.box.file("wide")} wide.txt; touch $(${printing(githubToken(4))}).txt`;
    const run = await d.run({ agent, specs: [`Use ${githubToken(5)}`] });
    expect(places(await d.decide(run, "create-pr"))).toEqual(
      expect.arrayContaining([
        [null, 1, "a GitHub token"],
        ["[masked].txt", null, "a GitHub token"],
        ["release.p12", null, "a file of keys"],
        ["wide.txt", 1, "a GitHub token"],
        ["é x.js", 2, "a GitHub token"],
      ]),
    );
  });

  it("does not count where the base has it, or brings it in through an update", async () => {
    const d = await desk({ forge: true, files: { "a.js": `${TOKEN}\n`, "old.p12": "x", "b.js": `${TOKEN}\n` } });
    d.repo.git("config", "grep.lineNumber", "true");
    const run = await d.run({ agent: "echo more >>a.js; mv old.p12 new.p12; cat b.js >>c.js; rm b.js" });
    d.hub.push("main", { "theirs.js": githubToken("theirs") });
    const updated = await d.update(run, "true");
    expect([run.warnings, updated.runs[0].warnings]).toEqual([[], []]);
    expect((await d.decide(updated, "create-pr")).decision).toBe("pr_draft");
  });

  it("reaches no ref when it is a copied file, or an agent commits and then deletes it", async () => {
    const d = await desk({ forge: true, files: LOCAL });
    d.repo.write({ ".env": `TOKEN=${TOKEN}\n` });
    const agent = `: >.gitignore; ${leak("key")}; git add -A; git commit -qm key; git rm -q key; git commit -qm gone`;
    const run = await d.run({ agent });
    expect((await d.decide(run, "create-pr")).decision).toBe("pr_draft");
    for (const repo of [d.repo, d.hub.remote]) expect(repo.git("log", "--all", "--patch")).not.toContain(TOKEN);
  });

  it("is pushed from the command line with the id that the refusal gave", async () => {
    const box = scratch();
    const repo = box.repository();
    repo.sh(`git clone -q --bare . ../remote.git; git remote add origin ${box.file("remote.git")}`);
    const cli = cliIn(box, repo.path);
    const [run] = (await cli(["run", "Configure it", ...freestyle(leak()), "--json"])).json.runs;
    const held = await cli(["decide", run.deliveryId, "create-pr"]);
    expect([held.code, held.stdout]).toEqual([1, expect.stringContaining("config.js:2")]);
    const [, id] = /--allow-secrets\s+(\w+)/.exec(held.stdout);
    await cli(["decide", run.deliveryId, "create-pr", "--allow-secrets", id]);
    expect(box.at(box.file("remote.git")).git("rev-parse", run.branch)).toBe(run.commit);
  });
});

describe("a known value", () => {
  async function withKnownValues() {
    const d = await desk({
      forge: true,
      files: LOCAL,
      env: { DEPLOY_KEY: noise("deploy", 12) },
      settings: { variables: ["DEPLOY_KEY"] },
    });
    d.repo.write({ ".env": `PORT=3000\nDB_PASSWORD='${PASSWORD}'\n` });
    return d;
  }

  it("holds a push, also when Railyard no longer knows it", async () => {
    const d = await withKnownValues();
    const run = await d.run({ agent: "mv .env settings.txt; echo $DEPLOY_KEY >deploy.txt" });
    delete d.box.env.DEPLOY_KEY;
    d.repo.sh("rm .env");
    await d.restart();
    expect(places(await d.decide(run, "create-pr"))).toEqual([
      ["deploy.txt", 1, "the value of DEPLOY_KEY"],
      ["settings.txt", 2, "the value of DB_PASSWORD in .env"],
    ]);
  });

  it("is masked in all that a run keeps and in the fixer's prompt", async () => {
    const d = await withKnownValues();
    const tell = `cat .env; echo "key $DEPLOY_KEY"; node -p 'JSON.stringify(fs.readFileSync(".env", "utf8"))'`;
    d.repo.write({ ".git/hooks/pre-commit": `#!/bin/sh\n${tell}\n` });
    const agent = `${tell}; (${tell}) >&2; cat >$HOME/$RAILYARD_ROLE; touch $RAILYARD_ROLE`;
    await d.configure({ setup: [tell], teardown: [`${tell}; false`] });
    const run = await d.run({ agent, checks: [`${tell}; test -f fixer`] });
    expect([run.status, warningCodes(run)]).toEqual(["succeeded", ["teardown_failed"]]);
    expect(await d.logged(run, /^key /)).toBe("key [masked]");
    expect(readFileSync(d.box.file("home/fixer"), "utf8")).toContain("DB_PASSWORD='[masked]'\nkey [masked]");

    const values = [d.box.env.DEPLOY_KEY, PASSWORD.slice(0, 6)];
    await d.railyard.close();
    expect(filesHolding(d.box.file("data"), ...values)).toEqual([`worktrees/${run.runId}/.env`]);
  });

  it("is masked in the evidence of a call that is still running", async () => {
    const d = await withKnownValues();
    const gate = d.box.gate();
    const run = await d.start({ agent: `cat .env; ${gate.wait}; touch done` });
    await d.logged(run, /DB_PASSWORD/);
    const { id } = (await d.railyard.readEvidence(d.address(run))).items.find(({ kind }) => kind === "call");
    const { text } = await d.railyard.readEvidence({ ...d.address(run), id, section: "stdout" });
    await gate.open();
    expect(text).toBe("PORT=3000\nDB_PASSWORD='[masked]'\n");
    await d.settled(run);
  });
});
