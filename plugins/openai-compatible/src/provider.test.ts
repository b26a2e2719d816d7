import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { providerConformance } from "railyard/testing";
import { expect, it, onTestFinished } from "vitest";
import { hostProcesses } from "../../../packages/adapters-host/src/index.ts";
import { modelStandIn } from "../../../test/support/model-stand-in.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { billingOf } from "./detect.ts";
import { openAiCompatibleProvider as provider } from "./index.ts";

async function stage(script) {
  const model = await modelStandIn(script);
  const options = { baseUrl: `${model.url}/v1/`, keyVariable: "LOCAL_KEY" };
  return { ...model, options, env: { LOCAL_KEY: "made-up-key" } };
}

it.each(providerConformance(provider, stage))("$name", ({ run }) => expect(run()).resolves.toBeUndefined());

/** Calls with the host's own way of running programs. */
async function bench(script, { files, options } = {}) {
  const model = await stage(script);
  const box = scratch();
  const repo = box.repository(files);
  const { record } = hostProcesses({ helperFolder: box.file("helpers"), dataFolder: box.file("data"), env: {} });
  const events = [];
  let programs = 0;
  function call({ signal = new AbortController().signal, onEvent, onMessage, ...fields } = {}) {
    const request = {
      options: { ...model.options, ...options },
      env: { ...box.env, ...model.env },
      cwd: repo.path,
      folder: box.file("call"),
      runFolder: box.file("run"),
      prompt: "Go.",
      access: "write",
      model: "small",
      sessionId: null,
      maxTurns: 50,
      ...fields,
    };
    const spawn = (program) =>
      record({ ...program, cwd: request.cwd, folder: box.file(`program-${programs++}`), marker: box.root }).catch(
        (error) => (program.signal.aborted ? { exitCode: null, stderr: "" } : Promise.reject(error)),
      );
    return provider.call(request, {
      signal,
      spawn,
      onMessage,
      emit: (event) => (events.push(event), onEvent?.(event)),
    });
  }
  const sent = () => model.received.at(-1).body.messages;
  const results = () => sent().flatMap(({ role, content }) => (role === "tool" ? content : []));
  return { model, box, repo, events, call, sent, results };
}

const use = (tool, input) => ({ tool: `^${tool}$`, input });
const finish = { text: "Done." };
const refuse = (status, body, headers) => ({ error: { status, body, headers } });
const overflow = refuse(400, { error: { type: "exceed_context_size_error", message: "Too much" } });

it("passes a message on between two requests, and keeps it and the prompt when room runs out", async () => {
  const read = use("Read", { path: "long" });
  const files = { long: "word ".repeat(300).concat("\n").repeat(4) };
  const { call, sent, events } = await bench([read, read, read, finish], { files, options: { contextTokens: 4096 } });
  let say;
  const onEvent = ({ type }) => {
    if (type !== "tool_use") return;
    say?.({ id: "one", text: "Hurry." });
    say = undefined;
  };
  expect(await call({ onEvent, onMessage: (listener) => (say = listener) })).toMatchObject(finish);
  expect(events).toContainEqual({ type: "notice", text: expect.stringContaining("Dropped part") });
  expect(events.filter(({ type }) => type === "read")).toEqual([{ type: "read", messageId: "one" }]);
  expect(sent().flatMap(({ role, content }) => (role === "user" ? content : []))).toEqual(["Go.", "Hurry."]);
});

it("lists the files of several worktrees from the folder that holds them", async () => {
  const { box, repo, call, results } = await bench([use("Glob", { pattern: "*.ts" }), finish], {
    files: { "a.ts": "", "b.ts": "b", ".gitignore": "built\n" },
  });
  repo.sh(
    "git worktree add -q ../run/api; git worktree add -q ../run/client; cd ../run/api; mkdir built; touch built/c.ts",
  );
  await call({ cwd: box.file("run") });
  expect(results()).toEqual(["api/a.ts\napi/b.ts\nclient/a.ts\nclient/b.ts"]);
});

it("searches, reads and edits, but not through a link or in what is ignored", async () => {
  const files = { "src/a.ts": "one 1\ntwo 2\ntwo 3\n", "src/b.md": "two 4\n", ".gitignore": "built\n" };
  const { box, repo, call, results } = await bench(
    [
      use("Glob", { pattern: "*.{ts,js}" }),
      use("Glob", { pattern: "src/**", path: null }),
      use("Grep", { pattern: "two \\d", glob: "*.ts" }),
      use("Grep", { pattern: "secret|repositoryformatversion" }),
      use("Grep", { pattern: "secret", path: "out" }),
      use("Grep", { pattern: "(" }),
      use("Read", { path: "src/a.ts", offset: 2, limit: 1 }),
      use("Edit", { path: "src/a.ts", old_string: "two", new_string: "$&" }),
      use("Edit", { path: "src/a.ts", old_string: "two", new_string: "$&", replace_all: true }),
      finish,
    ],
    { files },
  );
  repo.write({ "new.js": "", "built/c.ts": "secret", "../outside/d.ts": "secret" });
  repo.sh(`ln -s ${box.file("outside")} out; ln -s out/d.ts leak`);
  await call();
  expect(results()).toEqual([
    "new.js\nsrc/a.ts",
    "src/a.ts\nsrc/b.md",
    "src/a.ts:2:two 2\nsrc/a.ts:3:two 3",
    "Nothing was found.",
    expect.stringContaining("outside the worktree"),
    expect.stringContaining("The search failed"),
    "two 2\n[1 more lines. Go on with offset 3.]",
    expect.stringContaining("occurs 2 times"),
    "Edited src/a.ts.",
  ]);
  expect(readFileSync(`${repo.path}/src/a.ts`, "utf8")).toBe("one 1\n$& 2\n$& 3\n");
});

it("runs commands without the key, and bounds their output and time", async () => {
  const { model, call, results } = await bench(
    [
      { shell: 'echo "key=$LOCAL_KEY"; echo oops >&2; exit 3' },
      { shell: "seq 100000" },
      use("Bash", { command: "sleep 600", timeout_seconds: 0.05 }),
      finish,
    ],
    { options: { contextTokens: 200_000 } },
  );
  await call();
  const [first, long, late] = results();
  expect(first).toBe("key=\noops\n[Exit code 3.]");
  expect(long.length).toBeLessThanOrEqual(65_536);
  expect(long).toMatch(/^1\n2\n.*left out.*\n100000\n\[Exit code 0\.\]$/s);
  expect(late).toContain("Stopped after 0.05 seconds");
  expect(model.received[0].headers.authorization).toBe("Bearer made-up-key");
});

it("hands malformed arguments and a reader's writes back to the model", async () => {
  const { model, repo, call, sent, results } = await bench([
    use("Read", "README.md"),
    use("Read", { file: "README.md" }),
    { shell: "touch here" },
    { tool: "Edit", input: { path: "README.md", old_string: "Hello", new_string: "Bye" } },
    finish,
  ]);
  expect(await call({ access: "read" })).toMatchObject(finish);
  expect(results().join("\n")).toMatch(/not a JSON object.*do not fit Read.*no tool "Bash".*no tool "Edit"/s);
  expect(sent()[2].tool_calls[0].function.arguments).toBe("{}");
  expect(model.received[0].tools).toEqual(["Read", "Grep", "Glob"]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

it("reports each request's usage, stops there when aborted, and goes on from what it had stored", async () => {
  const { repo, call, events, sent } = await bench([
    use("Read", { path: "README.md" }),
    { shell: "touch here" },
    finish,
  ]);
  const controller = new AbortController();
  const onEvent = ({ portions }) => portions?.length === 2 && controller.abort(new Error("Over budget"));
  await expect(call({ signal: controller.signal, onEvent })).rejects.toThrow("Over budget");
  const portion = { model: "small", oneRequest: true, usage: { inputTokens: 100, cacheReadTokens: 1000 } };
  expect(events.at(-1)).toMatchObject({ usage: { inputTokens: 200, outputTokens: 40 }, portions: [portion, portion] });
  expect(repo.git("status", "--porcelain")).toBe("");

  expect(await call({ sessionId: events[0].sessionId })).toMatchObject({ ...finish, portions: [portion] });
  expect(sent().map(({ role }) => role)).toEqual("system user assistant tool assistant tool assistant user".split(" "));
  expect(sent()[5].content).toContain("interrupted");
  expect((await call({ sessionId: "../unknown" })).failure.kind).toBe("session_lost");
});

const files = { "big.txt": "a line of text\n".repeat(200) };
const reads = (length) => Array.from({ length }, () => use("Read", { path: "big.txt" }));

it("trims before the limit, and stops at maxTurns", async () => {
  const { model, call } = await bench(reads(9), { files, options: { contextTokens: 4096 } });
  expect(await call({ maxTurns: 8 })).toMatchObject({ failure: { kind: "turns" }, usage: { inputTokens: 800 } });
  expect(Math.max(...model.received.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(4096 * 3);
});

it("drops the oldest exchanges on an overflow, and tries once more", async () => {
  const { model, call, results } = await bench([...reads(5), overflow, finish, ...reads(3), overflow], { files });
  expect(await call()).toMatchObject(finish);
  expect(results()).toHaveLength(2);
  expect((await call()).failure.kind).toBe("context_overflow");
  expect(model.received).toHaveLength(12);
});

it("sorts errors", async () => {
  const cases = [
    [refuse(401, { error: { message: "Bad key made-up-key" } }), "login"],
    [{ error: "quota" }, "quota"],
    [{ error: "rate" }, "rate_limit"],
    [{ error: "server" }, "outage"],
    [refuse(500, { error: { type: "exceed_context_size_error", message: "Too much" } }), "context_overflow"],
    [refuse(400, { object: "error", message: "This model's maximum context length is 6048" }), "context_overflow"],
    [refuse(400, { error: "The model is loaded with context length of only 7866 tokens" }), "context_overflow"],
    [refuse(200, { error: { code: 503, message: "Loading model" } }), "outage"],
    [refuse(307, "Moved", { location: "/v1/chat/completions" }), "error"],
    [refuse(404, { error: { message: 'model "small" not found' } }), "error"],
  ];
  const { call } = await bench(cases.map(([step]) => step));
  const started = Date.now();
  const failures = [];
  for (const _ of cases) failures.push((await call()).failure);
  expect(failures.map(({ kind }) => kind)).toEqual(cases.map(([, kind]) => kind));
  expect(failures[0].message).toBe("HTTP 401: Bad key $LOCAL_KEY");
  expect(Date.parse(failures[2].resetsAt)).toBeGreaterThanOrEqual(started + 1000);
});

it("is detected by its models, and says what is missing", async () => {
  const { options, env } = await stage([]);
  const detect = (context) => provider.detect({ options, env, signal: new AbortController().signal, ...context });
  expect(await detect()).toEqual({ ready: true, version: null, billing: "api", models: ["stand-in"] });
  expect((await detect({ options: {} })).message).toContain("providers.openai-compatible.baseUrl");
  expect((await detect({ env: {} })).message).toContain("LOCAL_KEY is not set");

  const rude = createServer((request) => request.destroy());
  await once(rude.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void rude.close());
  const baseUrl = `http://127.0.0.1:${rude.address().port}/v1`;
  expect((await detect({ options: { baseUrl } })).message).toMatch(/connection .* failed.*Start the server/);
});

it.each([
  ["http://localhost:11434/v1", "free"],
  ["http://127.0.0.1/v1", "free"],
  ["http://[::1]:8080", "free"],
  ["http://127.0.0.1.example.com/v1", "unknown"],
])("takes %s without a key to be %s", (base, billing) => expect(billingOf({ base, hasKey: false })).toBe(billing));
