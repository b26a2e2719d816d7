import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { parseRemote } from "@railyard/core/api";
import type { Forge, ForgeError, PullRequest, PullRequests } from "../plugin.ts";
import { checkContributions } from "../shapes.ts";
import { forgeContext, type ForgeStage } from "./forge-stage.ts";

const BODY = '<!-- mark -->\n--flag "café" & `$HOME` 100%\n\n> 🚂';
const LOG = "not ok 1 - greets";
const PATIENCE_MS = 30_000;

function assertHas(pr: PullRequest | undefined, wanted: Partial<PullRequest>) {
  assert.deepEqual(pr, { ...pr, ...wanted });
}

/**
 * What every forge must do, as tests for any runner: `for (const { name, run } of forgeConformance(…)) test(name, run)`.
 * `setStage` is called once for each.
 */
export function forgeConformance(forge: Forge, setStage: () => ForgeStage | Promise<ForgeStage>) {
  const cases: { name: string; run: () => Promise<void> }[] = [];

  function add(name: string, check: (pulls: PullRequests, stage: ForgeStage) => Promise<void>) {
    async function run() {
      const stage = await setStage();
      try {
        await check(await forge.open(stage.repository, forgeContext(stage.env)), stage);
      } finally {
        await stage.close?.();
      }
    }
    cases.push({ name: `${forge.id} ${name}`, run });
  }

  /** A forge may take a moment to show what has happened. */
  async function eventually(pulls: PullRequests, number: number, wanted: Partial<PullRequest>) {
    for (const end = Date.now() + PATIENCE_MS; ; await delay(100)) {
      const pr = await pulls.get(number);
      try {
        return assertHas(pr, wanted);
      } catch (error) {
        if (Date.now() > end) throw error;
      }
    }
  }

  add("finds its repository, keeps a pull request, and says what reviewers asked for", async (pulls, stage) => {
    const { repository, people } = stage;
    checkContributions({ forges: [forge] });
    const recognise = (remote: string) => {
      const address = parseRemote(remote);
      assert.ok(address, `${remote} is no remote`);
      return forge.recognise(address, forgeContext(stage.env));
    };
    assert.deepEqual(await recognise(stage.remote), repository);
    assert.equal(await recognise("https://elsewhere.invalid/acme/app.git"), null, "It claims a stranger's host");
    await assert.rejects(pulls.get(4711), (error: ForgeError) => error.notFound === true);
    await assert.rejects(
      async () => (await forge.open(repository, forgeContext(stage.refusedEnv))).find("any"),
      (error: ForgeError) => !error.notFound && !error.rateLimited && /log(ged )?in|token/i.test(error.message),
    );

    const headBranch = "feat/1-a+b";
    const headCommit = await stage.push(headBranch, "a.txt");
    await stage.push("lower", "lower.txt");
    assert.deepEqual(await pulls.find(headBranch), []);
    const request = { head: repository, headBranch, baseBranch: "lower", title: "--A title", body: BODY };
    const { number, url, draft } = await pulls.create(request);
    assert.ok(draft && url.endsWith(`/${number}`), "It must open a draft, and give its address");
    const fields = { headBranch, headCommit, headRepository: repository.path, baseBranch: "lower", body: BODY };
    await eventually(pulls, number, { ...fields, state: "open", draft: true, checks: [] });

    const twice = async (act: () => Promise<void>) => act().then(act);
    await twice(() => pulls.setBody(number, `${BODY}!`));
    await twice(() => pulls.setBase(number, "main"));
    await twice(() => pulls.publish(number));
    await twice(() => pulls.close(number));
    const changed = { ...fields, number, body: `${BODY}!`, baseBranch: "main", draft: false };
    assertHas((await pulls.find(headBranch))[0], { ...changed, state: "closed" });
    await twice(() => pulls.reopen(number));
    assertHas(await pulls.get(number), { ...changed, state: "open" });

    const asked = [people.writer, people.reader, people.writer].map((author, index) => ({
      author,
      body: `Change\nit ${index}`,
      path: "a.txt",
    }));
    for (const comment of asked) await stage.comment(number, comment);
    const comments = await pulls.comments(number);
    assert.deepEqual(
      comments.map(({ id: _id, ...comment }) => comment),
      asked.map((comment) => ({ ...comment, line: 1 })),
    );
    assert.equal(new Set(comments.map(({ id }) => id)).size, asked.length, "Comments share an id");
    await stage.approve(number, { author: people.writer, body: "Nice work" });
    assert.deepEqual(await pulls.comments(number), comments, "An approval asks for nothing, and ids must last");
    const rights = await Promise.all([people.writer, people.reader, "no-such-one"].map((one) => pulls.canWrite(one)));
    assert.deepEqual(rights, [true, false, false]);

    const fork = await stage.fork(headBranch, "fork.txt");
    const fromFork = await pulls.create({ ...request, head: fork, baseBranch: "main" });
    const found = (await pulls.find(headBranch)).toSorted((a, b) => a.number - b.number);
    assert.deepEqual(
      found.map((pr) => [pr.number, pr.headRepository]),
      [
        [number, repository.path],
        [fromFork.number, fork.path],
      ],
    );
  });

  add("reports the head's checks, and merges only that head, within the base's rules", async (pulls, stage) => {
    async function ready(headBranch: string) {
      const commit = await stage.push(headBranch, `${headBranch}.txt`);
      const request = { head: stage.repository, headBranch, baseBranch: "main", title: headBranch, body: "" };
      const { number } = await pulls.create(request);
      await pulls.publish(number);
      return { number, commit };
    }
    const statesOf = async (number: number) => (await pulls.get(number)).checks.map(({ state }) => state);

    await stage.protect();
    const { number, commit: stale } = await ready("first");
    await stage.check(number, "pending", "");
    assert.deepEqual(await statesOf(number), ["pending"]);
    await stage.check(number, "failed", `${LOG}\n`);
    const [failed, ...others] = (await pulls.get(number)).checks;
    assert.ok(failed?.state === "failed" && failed.name === "test" && others.length === 0, "One check has failed");
    assert.equal((await pulls.log(failed))?.trim() ?? null, stage.holdsLogs ? LOG : null);

    const commit = await stage.push("first", "more.txt");
    await eventually(pulls, number, { headCommit: commit, checks: [] });
    await stage.check(number, "pending", "");
    const now = { commit, method: "merge", whenReady: false } as const;
    await assert.rejects(pulls.merge(number, now), /--auto/);
    await pulls.merge(number, { ...now, whenReady: true });
    await pulls.cancelAutoMerge(number);
    await pulls.cancelAutoMerge(number);
    await stage.check(number, "passed", "");
    assert.deepEqual(await statesOf(number), ["passed"]);
    for (const whenReady of [false, true])
      await assert.rejects(pulls.merge(number, { ...now, commit: stale, whenReady }), "It merged another head");
    assertHas(await pulls.get(number), { state: "open" });
    await pulls.merge(number, now);
    assertHas(await pulls.get(number), { state: "merged", headCommit: commit });
    assert.equal((await stage.parentsOfMain())[1], commit);

    const second = await ready("second");
    await stage.check(second.number, "pending", "");
    await pulls.merge(second.number, { commit: second.commit, method: "squash", whenReady: true });
    assertHas(await pulls.get(second.number), { state: "open" });
    await stage.check(second.number, "passed", "");
    await eventually(pulls, second.number, { state: "merged" });
    assert.ok(!(await stage.parentsOfMain()).includes(second.commit), "It was not squashed");
  });

  return cases;
}
