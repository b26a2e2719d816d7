import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { callFailures } from "@railyard/core/api";
import { addUsage, type CallResult, type Provider } from "../plugin.ts";
import { checkProvider } from "../shapes.ts";
import { type ModelMove, rehearse, type SetProviderStage } from "./harness.ts";

const WORDS = "It is done, and it is café-grade. On a rate limit (429) or when the usage limit is reached, it retries.";
const write = { write: { path: "hello.txt", content: "hello\n" } };

function assertAnswered({ failure, text }: CallResult, words = WORDS) {
  assert.equal(failure, undefined, `The call failed: ${failure?.message}`);
  assert.ok(text.includes(words), `The reply lacks what the model said. It ends: ${text.slice(-300)}`);
}

const NOISE = ["Warning: a stray line", "", "null", "[1]", '{"type":"from_the_future","role":7}'];
const noise = (line: string, index: number) => [
  ...(index === 0 ? [`{"type":"huge","text":"${"x".repeat(10_000_000)}"}`] : []),
  ...NOISE,
  line.slice(0, line.length >> 1),
];

/**
 * What every provider must do, as tests for any runner: `for (const { name, run } of providerConformance(…)) test(name, run)`.
 * Cases for a capability that the provider does not declare are left out.
 */
export function providerConformance<Options>(provider: Provider<Options>, setStage: SetProviderStage) {
  const { resume, readOnly, reattach, reportsUsage, reportsCost } = provider.capabilities;
  type Rehearsal = Awaited<ReturnType<typeof rehearse<Options>>>;
  const cases: { name: string; run: () => Promise<void> }[] = [];
  function add(name: string, script: ModelMove[], check: (rehearsal: Rehearsal) => Promise<void>) {
    async function run() {
      const rehearsal = await rehearse(provider, setStage, script);
      await check(rehearsal).finally(() => rehearsal.close());
    }
    cases.push({ name: `${provider.id} ${name}`, run });
  }

  function assertSpent({ stage }: Rehearsal, ...results: CallResult[]) {
    for (const { costUsd } of reportsCost ? results : []) assert.equal(typeof costUsd, "number", "It reports no cost");
    if (!reportsUsage) return;
    assert.ok(stage.tokens, "The stage needs tokens(), because the provider reports usage");
    assert.deepEqual(addUsage(results.flatMap(({ usage }) => usage ?? [])), stage.tokens());
    for (const { usage, portions } of results)
      if (portions) assert.deepEqual(addUsage(portions.map((one) => one.usage)), usage);
  }

  add("is well formed, and is detected without a model", [], async ({ detect, stage }) => {
    checkProvider(provider);
    const detection = await detect();
    assert.ok(detection.ready, detection.ready ? undefined : detection.message);
    assert.equal(stage.heard(), "");
  });

  add("writes, replies, and counts each token once", [write, { text: WORDS }], async (rehearsal) => {
    const { request, result, sessionId, recordings } = await rehearsal.call({});
    assertAnswered(result);
    assert.equal(readFileSync(join(rehearsal.cwd, "hello.txt"), "utf8"), "hello\n");
    assertSpent(rehearsal, result);
    if (!reattach) return;
    const heard = rehearsal.stage.heard();
    const again = await rehearsal.call({ ...request, prompt: "" }, { replay: recordings });
    assert.deepEqual([again.result, again.sessionId], [result, sessionId], "A replay after a restart differs");
    assert.equal(rehearsal.stage.heard(), heard, "A replay after a restart has reached the model");
  });

  add("passes on a prompt of 300 KB intact, and runs none of it", [{ text: WORDS }], async ({ call, stage, cwd }) => {
    const prompt = `${`"double" 'single' $(touch pwned) \`touch pwned\` $& \\ é\n`.repeat(5600)}The end.`;
    assertAnswered((await call({ prompt })).result);
    assert.ok(stage.heard().includes(prompt), "The model did not get the whole prompt");
    assert.ok(!existsSync(join(cwd, "pwned")), "A shell has run part of the prompt");
  });

  add(
    "is not moved by stray text, unknown events, cut lines or a line of 10 MB",
    [{ text: WORDS }],
    async (rehearsal) => {
      const { result } = await rehearsal.call({}, { noise });
      assertAnswered(result);
      assertSpent(rehearsal, result);
    },
  );

  add("gives a refused login as a failure, and does not throw", [{ error: "auth" }], async ({ call }) => {
    const { failure } = (await call({})).result;
    assert.ok(
      failure?.message && callFailures.includes(failure.kind),
      "The result has no failure with a kind and a message",
    );
  });

  add("ends when it is told to", [{ hang: true }], async ({ call, stage }) => {
    const controller = new AbortController();
    const ended = call({ prompt: "Take your time." }, { signal: controller.signal }).then(
      ({ result }) => (result.failure ? "stopped" : "succeeded"),
      () => "stopped",
    );
    while (!stage.heard().includes("Take your time."))
      assert.equal(await Promise.race([ended, delay(50)]), undefined, "It ended before it had asked the model");
    controller.abort();
    assert.equal(await Promise.race([ended, delay(30_000, "still running", { ref: false })]), "stopped");
  });

  if (readOnly)
    add("keeps a reader from writing", [write, { text: WORDS }], async ({ call, cwd }) => {
      assertAnswered((await call({ role: "reviewer", access: "read" })).result);
      assert.ok(!existsSync(join(cwd, "hello.txt")), "The reader has written a file");
    });

  if (resume)
    add(
      "continues a session, and counts only the new turn",
      [{ text: WORDS }, write, { text: "Again." }],
      async (rehearsal) => {
        const { result, sessionId } = await rehearsal.call({ prompt: "Remember the number 4711." });
        assert.ok(sessionId, "It emitted no session");
        const mentions = () => rehearsal.stage.heard().split("the number 4711").length;
        const before = mentions();
        const second = await rehearsal.call({ sessionId, sessionUsage: result.usage ?? null });
        assertAnswered(second.result, "Again.");
        assert.ok(mentions() > before, "The second turn does not know of the first");
        assert.ok(existsSync(join(rehearsal.cwd, "hello.txt")), "The continued session could not write");
        assertSpent(rehearsal, result, second.result);
      },
    );

  return cases;
}
