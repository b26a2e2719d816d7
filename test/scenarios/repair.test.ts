import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sqliteStore } from "../../packages/adapters-sqlite/src/index.ts";
import { openRailyard, roles, yard } from "../support/yard.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const blocked = (words) => ({ code: "runtime_recovery_blocked", status: 409, message: expect.stringContaining(words) });

/** A run that has failed because its file says "helo". */
async function failedRun({ checks = ["grep -x hello a"], files, settings = {} } = {}) {
  const y = await yard({ files });
  await y.configure(settings);
  const run = await y.run({ agent: "echo helo >a", checks });
  const ask = (request) => y.railyard.recoverRun({ ...y.address(run), ...request });
  const recorded = (request) => ({ operationId: randomUUID(), reason: "A typo", ...request });
  return {
    ...y,
    failed: run,
    worktree: y.box.at(run.worktree),
    ask,
    patch: (fields) =>
      recorded({
        action: "patch",
        path: "a",
        expectedHash: sha256("helo\n"),
        oldText: "helo",
        newText: "hello",
        ...fields,
      }),
    check: (fields) => recorded({ action: "check", kind: "verification", checkId: "check-1", ...fields }),
  };
}

describe("reading", () => {
  it("shows no protected name, no link and nothing outside the worktree, by any path", async () => {
    const { box, worktree, ask } = await failedRun();
    box.at(box.root).write({ "outside/file": "SECRET" });
    worktree.write({ "src/file": "plain", ".env": "SECRET", "src/.ENV.local": "SECRET", "src/.aws/file": "SECRET" });
    worktree.sh(
      `ln -s ${box.file("outside")} out; ln -s .env link; ln -s .aws src/link; ln -s .. src/up; ln ${box.file("outside/file")} node_modules; ln -s src inner; mkfifo pipe`,
    );
    const listed = async (path) => (await ask({ action: "list_files", path })).entries.map((entry) => entry.path);
    expect([await listed(), await listed("src")]).toEqual([["README.md", "a", "src"], ["src/file"]]);
    expect((await ask({ action: "diff" })).text).not.toContain("SECRET");

    const names = fc.constantFrom(
      "src",
      "SRC",
      "file",
      "out",
      "link",
      "up",
      "inner",
      "pipe",
      "..",
      ".",
      "",
      ".env",
      ".ENV.local",
      ".aws",
      ".git",
      "nul",
      "outside",
      "*",
      ":(glob)**",
    );
    const paths = fc.array(names, { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"));
    const examples = [
      "src/file",
      "out/file",
      "link",
      "src/link/file",
      "src/up/.env",
      "inner/file",
      "pipe",
      box.file("outside/file"),
    ].map((path) => [path]);
    await fc.assert(
      fc.asyncProperty(paths, async (path) => {
        const answer = await ask({ action: "read_file", path }).catch((error) => error);
        expect(answer).toMatchObject(path === "src/file" ? { text: "plain" } : { code: "runtime_recovery_blocked" });
      }),
      { seed: 1, numRuns: 500, examples },
    );
    for (const path of ["*", "src", "out"]) expect((await ask({ action: "diff", path })).text).not.toContain("SECRET");
  });

  it("gives at most 500 lines or 48 KiB, with the whole file's hash", async () => {
    const { worktree, ask } = await failedRun();
    const files = {
      short: "line\n".repeat(600),
      long: `${"é".repeat(499)}x\n`.repeat(100),
      one: "é".repeat(30_000),
      empty: "",
    };
    worktree.write({ ...files, binary: Buffer.from([0xff, 0]) });
    const read = (path, range) => ask({ action: "read_file", path, ...range });
    expect(await read("short")).toMatchObject({ endLine: 500, totalLines: 600, hash: sha256(files.short) });
    expect(await read("short", { startLine: 599, endLine: 700 })).toMatchObject({ text: "line\nline\n", endLine: 600 });
    expect(await read("long")).toMatchObject({ endLine: 49, cut: false });
    expect(await read("one")).toMatchObject({ text: "é".repeat(24 * 1024), cut: true });
    expect(await read("empty")).toMatchObject({ text: "", totalLines: 0 });
    await expect(read("binary")).rejects.toMatchObject(blocked("not UTF-8"));
    await expect(ask({ action: "diff", repositoryId: "other" })).rejects.toMatchObject(blocked("alone"));
  });
});

describe("a patch", () => {
  it("is applied once however often it is sent, resumes nothing, and is then verified without a model", async () => {
    const { repo, railyard, worktree, failed, ask, patch, settled, resume } = await failedRun();
    worktree.sh("chmod 755 a");
    const request = patch();
    const answers = await Promise.all([ask(request), ask(request), ask(request)]);
    expect(
      answers.map(({ repair, replayed }) => `${repair.status} ${replayed}`).toSorted((a, b) => a.localeCompare(b)),
    ).toEqual(["applied false", "applied true", "applied true"]);
    await expect(ask({ ...request, reason: "Another" })).rejects.toMatchObject(blocked("another request"));
    expect([statSync(join(failed.worktree, "a")).mode & 0o777, (await settled(failed)).steps]).toEqual([
      0o755,
      failed.steps,
    ]);
    for await (const { type, data } of railyard.events({ after: 0 }))
      if (type === "runtime-recovery" && data.status === "applied") break;

    const result = await resume(failed);
    expect([repo.git("show", `${result.commit}:a`), roles(result)]).toEqual(["hello", roles(failed)]);
    expect((await ask(request)).replayed).toBe(true);
    await expect(ask(patch({ expectedHash: sha256("hello\n"), oldText: "hello", newText: "x" }))).rejects.toMatchObject(
      blocked("railyard revise"),
    );
  });

  it("is refused, and leaves no trace, unless it fits", async () => {
    const { worktree, ask, patch } = await failedRun();
    const big = `helo${"x".repeat(128 * 1024)}`;
    worktree.write({ big, "AGENTS.md": "helo\n", twice: "aaa" });
    for (const [fields, words] of [
      [{ expectedHash: sha256("other") }, "Read it again"],
      [{ oldText: "absent" }, "is not in a"],
      [{ path: "twice", expectedHash: sha256("aaa"), oldText: "aa" }, "more than once"],
      [{ path: "new" }, "cannot create"],
      [{ path: "AGENTS.md" }, "instructions"],
      [{ path: "big", expectedHash: sha256(big) }, "128 KiB"],
      [{ newText: "\0" }, "other than text"],
    ])
      await expect(ask(patch(fields))).rejects.toMatchObject(blocked(words));
    for (const fields of [
      { newText: "helo" },
      { operationId: "1" },
      { reason: " " },
      { command: "x" },
      { checkId: "check-1" },
      { oldText: "x".repeat(16_385) },
    ])
      await expect(ask(patch(fields))).rejects.toMatchObject({ code: "invalid_recovery_request", status: 400 });
    expect([worktree.sh("cat a"), (await ask({ action: "history" })).repairs]).toEqual(["helo", []]);
  });

  it("takes $& for text, and is limited to 100 for a run, which history gives in pages", async () => {
    const { worktree, ask, patch } = await failedRun();
    for (let n = 0, text = "helo"; n < 100; text = `$& ${n++}`)
      await ask(patch({ expectedHash: sha256(`${text}\n`), oldText: text, newText: `$& ${n}`, reason: `${n}` }));
    expect(worktree.sh("cat a")).toBe("$& 99");
    await expect(ask(patch())).rejects.toMatchObject(blocked("100 repairs"));
    const [first, last] = [await ask({ action: "history" }), await ask({ action: "history", offset: 80 })];
    expect([first.repairs[0].reason, first.nextOffset, last.repairs.at(-1).reason, last.nextOffset]).toEqual([
      "99",
      20,
      "0",
      null,
    ]);
  });

  it.each([
    ["hello\n", "applied"],
    ["helo\n", "interrupted"],
  ])("that a crash left pending with the file at %j is %s, and not tried again", async (text, status) => {
    const { box, railyard, address, worktree, failed, ask, patch } = await failedRun();
    const request = patch();
    await ask(request);
    await railyard.close();
    const store = sqliteStore(box.file("data/railyard.db"));
    store.write((tx) => tx.repairs.put({ ...tx.repairs.of(failed.runId)[0], status: "pending" }));
    store.close();
    worktree.write({ a: text });
    const next = await openRailyard(box);
    expect(await next.recoverRun({ ...address(failed), ...request })).toMatchObject({
      replayed: true,
      repair: { status },
    });
    expect(readFileSync(join(failed.worktree, "a"), "utf8")).toBe(text);
  });
});

describe("a check", () => {
  it("is one of the run's own, proves nothing, and is not repeated on the same files without a reason", async () => {
    const { failed, ask, check, patch, settled } = await failedRun({
      checks: ["touch report; seq 20000; grep -x hello a"],
    });
    await expect(ask(check({ checkId: "rm -rf ." }))).rejects.toMatchObject(blocked("It has check-1"));
    await expect(ask(check({ kind: "openspec" }))).rejects.toMatchObject({ code: "invalid_recovery_request" });
    const { repair } = await ask(check());
    expect([repair.status, repair.output.length <= 16_000, existsSync(join(failed.worktree, "report"))]).toEqual([
      "failed",
      true,
      false,
    ]);
    await expect(ask(check())).rejects.toMatchObject(blocked("changedPrecondition"));
    expect((await ask(check({ changedPrecondition: "Rebooted" }))).repair).toMatchObject({
      status: "failed",
      subject: { changedPrecondition: "Rebooted" },
    });
    await ask(patch());
    expect((await ask(check())).repair.status).toBe("passed");
    expect(await settled(failed)).toMatchObject({ status: "failed", receipts: failed.receipts });
  });

  it("holds up its own run alone, and keeps the worktree from being cleared away", async () => {
    const { box, railyard, address, failed, ask, check, patch, run } = await failedRun({
      checks: ["sh $HOME/slow"],
      settings: { checkSlots: 2 },
    });
    const [entered, gate] = [box.gate("entered"), box.gate()];
    box.at(box.env.HOME).write({ slow: `${entered.wait}; ${gate.wait}` });
    const checking = ask(check());
    await entered.open();
    for (const refused of [ask(patch()), ask({ action: "diff" }), railyard.resumeRun(address(failed))])
      await expect(refused).rejects.toMatchObject({ code: "runtime_run_active" });
    expect((await run({ specs: ["Another"], agent: "touch b" })).status).toBe("succeeded");
    await railyard.decideDelivery({
      projectId: failed.projectId,
      prDeliveryId: failed.deliveryId,
      action: "discard",
      expectedDecision: failed.decision,
    });
    await gate.open();
    expect((await checking).repair.status).toBe("passed");
    await expect.poll(() => existsSync(failed.worktree), { timeout: 60_000 }).toBe(false);
  });

  it("is ended by a cancel, and what it left half done is undone", async () => {
    const { box, railyard, address, worktree, failed, ask, check } = await failedRun({ checks: ["sh $HOME/slow"] });
    const entered = box.gate();
    box.at(box.env.HOME).write({ slow: `echo swapped >a; ${entered.wait}; sleep 600` });
    const checking = ask(check());
    await entered.open();
    await railyard.cancelRun(address(failed));
    expect([(await checking).repair.status, worktree.sh("cat a")]).toEqual(["interrupted", "helo"]);
  });

  it("has its own time limit, and a set-up and a tear-down where the run's have ended", async () => {
    const { box, worktree, ask, check } = await failedRun({
      checks: [{ run: "echo check >>$HOME/order; sh ./slow", timeoutMinutes: 0.05 }],
      settings: { setup: ["echo up >>$HOME/order"], teardown: ["echo down >>$HOME/order"] },
    });
    worktree.write({ slow: "sleep 600" });
    expect((await ask(check())).repair).toMatchObject({
      status: "failed",
      output: expect.stringContaining("ran out of time"),
    });
    expect(readFileSync(box.file("home/order"), "utf8")).toMatch(/down\nup\ncheck\ndown\n$/);
  });

  it("of OpenSpec passes only if there is something to validate, and it is valid", async () => {
    const { worktree, ask, check } = await failedRun();
    const validate = async () => (await ask(check({ kind: "openspec", checkId: undefined }))).repair.status;
    const purpose =
      "# Greeting\n\n## Purpose\nSay hello to everyone who comes by, in a way that they will remember.\n\n## Requirements\n";
    const requirement =
      "### Requirement: Greet\nThe app SHALL greet.\n\n#### Scenario: A visit\n- **WHEN** one comes\n- **THEN** it greets\n";
    const statuses = [await validate()];
    for (const spec of [purpose, purpose + requirement]) {
      worktree.write({ "openspec/specs/greeting/spec.md": spec });
      statuses.push(await validate());
    }
    expect(statuses).toEqual(["failed", "failed", "passed"]);
  });
});
