// The limits of docs/limits.md that take programs or services to reach.
import { expect, it } from "vitest";
import { callService } from "../../packages/kernel/src/service-call.ts";
import { assistantStub, chatIn, tool } from "../support/assistant.ts";
import { rested, says } from "../support/builder.ts";
import { processesIn } from "../support/claude-stub.ts";
import { githubToken } from "../support/credentials.ts";
import { eventually } from "../support/crew.ts";
import { githubIssuesStandIn } from "../support/github-issues-stand-in.ts";
import { fills, holds, many, MIB, text } from "../support/limits.ts";
import { metered } from "../support/metered.ts";
import { receiver } from "../support/receiver.ts";
import { yard } from "../support/yard.ts";

it("cuts a log's line at 16,000 characters, says so, and keeps the whole with the step's output", async () => {
  const { railyard, run, address, box } = await yard();
  const ended = await run({
    agent: "touch a",
    checks: [`node -e 'console.log("x".repeat(16000) + "\\n" + "y".repeat(16000) + "z")'`],
  });
  const { entries } = await railyard.pageLog(address(ended));
  const [whole, cut] = entries.filter(({ type }) => type === "output").map((entry) => entry.text);
  expect([whole, cut.length]).toEqual([text(16_000), 16_000]);
  expect(cut).toMatch(/^y+… \[cut here: it has 16,001 characters\]$/);
  expect(box.at(box.file(`data/runs/${ended.runId}`)).sh("cat */*/stdout")).toContain(`${"y".repeat(16_000)}z`);
});

it("takes a provider's reply that is too deep for none, and keeps the call with its cost", async () => {
  const { plugin, turns } = metered("paid");
  const { run } = await yard({ plugins: [plugin] });
  turns.push(() => ({ reply: JSON.parse("[".repeat(8000) + "]".repeat(8000)) }));
  expect(await run({ provider: "paid", loopId: "freestyle" })).toMatchObject({ status: "succeeded", cost: { usd: 2 } });
});

it("leaves a report above 64 MB unread, and goes by the exit code", async () => {
  const { run, railyard, address } = await yard({ files: { ".gitignore": "report.xml\n" } });
  async function counted(bytes) {
    const write = `fs.writeFileSync("report.xml", "<testsuite><testcase/></testsuite>"); fs.truncateSync("report.xml", ${bytes})`;
    const ended = await run({ agent: "touch a", checks: [{ run: `node -e '${write}'`, report: "report.xml" }] });
    return [ended.status, JSON.stringify(await railyard.getRun(address(ended))).includes('"junit"')];
  }
  expect([await counted(64_000_000), await counted(64_000_001)]).toEqual([
    ["succeeded", true],
    ["succeeded", false],
  ]);
});

it("holds a mission to its limits", async () => {
  const { railyard, box, projectId } = await yard();
  const command = "sleep 600";
  const stub = assistantStub(box, {
    Propose: [
      ...many(21, () => tool("mission", "propose_process", { command })),
      { say: "Waiting." },
      { shell: command },
    ],
  });
  const chat = await chatIn(railyard, projectId, { level: "autonomous" });
  await chat.send("Propose");
  await chat.hears("Waiting.");
  expect(stub.noted("answer").map(({ error }) => error)).toEqual([...many(20, () => undefined), "mission_busy"]);

  await holds(20_000, (length) => chat.send(text(length)), "invalid_request");
  await holds(20, (length) => chat.send(many(length, (number) => `@file:${number}`).join(" ")), "invalid_request");
  await fills(20, (number) => (number <= 2 ? undefined : chat.send("More")), "mission_busy");
  const cards = (await railyard.getMission(chat.here)).entries.filter(({ kind }) => kind === "process");
  await fills(
    8,
    (number) => railyard.startProcess({ ...chat.here, entryId: cards[number].id, command }),
    "mission_busy",
  );
});

it("holds terminals to their limits", async () => {
  const { railyard, box, projectId } = await yard();
  const other = async (name) => (await railyard.openProject({ path: box.repository(undefined, { name }).path })).id;
  const projects = [projectId, await other("second"), await other("third")];
  const { id: terminalId } = await railyard.openTerminal({ projectId });
  await holds(65_536, (length) => railyard.writeTerminal({ terminalId, text: " ".repeat(length) }), "invalid_request");
  const open = (number) => railyard.openTerminal({ projectId: projects[number % 3] });
  await fills(20, (number) => (number === 1 ? undefined : open(number)), "too_many_terminals");
});

it("holds connections and services' answers to their limits", async () => {
  const [{ railyard }, service] = await Promise.all([yard(), receiver()]);
  const config = { url: service.url, allowPrivate: true };
  await fills(100, () => railyard.addConnection({ kind: "webhook", config }), "invalid_connection");

  function answered(bytes) {
    service.answer = () => [200, {}, Buffer.alloc(bytes)];
    return callService({ service: "It", url: service.url, signal: new AbortController().signal });
  }
  expect((await answered(32 * MIB)).text.length).toBe(32 * MIB);
  await expect(answered(32 * MIB + 1)).rejects.toThrow("more than 32 MiB");
});

it("reads none of a tracker's issues if more than 2,000 are open, and says what to do", async () => {
  const [{ railyard, projectId }, service] = await Promise.all([
    yard(),
    githubIssuesStandIn({ now: () => "2026-01-01T00:00:00.000Z" }),
  ]);
  const issue = (number) => ({
    id: number,
    number,
    title: "A",
    body: null,
    state: "open",
    labels: [],
    author_association: "MEMBER",
    repository_url: `${service.url}/api/v3/repos/acme/shop`,
    html_url: `${service.url}/acme/shop/issues/${number}`,
    updated_at: "2026-01-01T00:00:00Z",
  });
  service.trouble = ({ path }) => (path.endsWith("/issues") ? [200, many(2001, issue)] : undefined);
  await railyard.addConnection({ projectId, kind: service.kind, config: service.config() });
  await expect(railyard.syncTracker({ projectId })).rejects.toThrow(/more than 2000 open issues.*Narrow them/);
  expect((await railyard.listSpecs({ projectId })).specs).toEqual([]);
});

it("ends a program that has printed more than 1 GiB, and fails its step", async () => {
  const { run, box } = await yard();
  // A hole reads as zeros, and takes no room on the disk.
  const check = `node -e 'fs.ftruncateSync(1, ${1024 * MIB + 1})'; sleep 600`;
  const ended = await run({ agent: "touch a", checks: [check] });
  expect(ended).toMatchObject({ status: "failed", commit: null, message: expect.stringContaining("more than 1 GiB") });
  expect(processesIn(box.root)).toEqual([]);
});

it("stops a mission's process that has printed more than 50,000,000 characters, and says why", async () => {
  const { railyard, box, projectId } = await yard();
  const printing = (length) =>
    `node -e 'for (const n of [24999999, ${length - 25_000_001}]) console.log("x".repeat(n))'`;
  const commands = [printing(50_000_000), `${printing(50_000_001)}; sleep 600`];
  assistantStub(box, { Propose: commands.map((command) => tool("mission", "propose_process", { command })) });
  const chat = await chatIn(railyard, projectId, { level: "autonomous" });
  const cards = (await chat.say("Propose")).entries.filter(({ kind }) => kind === "process");
  async function endOf({ id, command }) {
    await railyard.startProcess({ ...chat.here, entryId: id, command });
    const read = () => railyard.readProcessLog({ projectId, processId: id });
    await eventually(async () => (await read()).process.state).not.toBe("running");
    const { process, entries } = await read();
    return [process.state, ...entries.flatMap((entry) => (entry.type === "notice" ? entry.text : []))];
  }
  expect(await endOf(cards[0])).toEqual(["exited"]);
  expect(await endOf(cards[1])).toEqual(["stopped", expect.stringMatching(/50,000,000 characters\. Make it quieter/)]);
});

it("holds an interview to 80 turns", async () => {
  const { railyard } = await yard();
  const script = { interviewer: [says({ message: "And then?", blueprint: {} })] };
  await railyard.updateSettings({ changes: { provider: "scripted", "providers.scripted.script": script } });
  const { id: blueprintId } = await rested(railyard, railyard.startBlueprint({ idea: "Track spending" }));
  const answer = () => rested(railyard, railyard.answerBlueprint({ blueprintId, text: "More" }));
  for (let turns = 2; turns < 80; turns += 2) await answer();
  await expect(answer()).rejects.toMatchObject({
    code: "too_many_messages",
    message: expect.stringMatching(/80 turns\. Go on/),
  });
  expect((await railyard.getBlueprint({ blueprintId })).turns).toHaveLength(80);
});

it("exports attachments of 100 MiB, and past that the specs without them", async () => {
  const { railyard, projectId } = await yard();
  async function exportWith(length, bytes) {
    const attach = () => railyard.addAttachment({ projectId, name: "a.txt", content: btoa(text(bytes)) });
    const attachmentIds = (await Promise.all(many(length, attach))).map(({ id }) => id);
    await railyard.createSpec({ projectId, title: "A", attachmentIds });
    const { files, notes } = await railyard.exportSpecs({ projectId, format: "json" });
    const counts = JSON.parse(files[0].text).specs.map(({ attachments = [] }) => attachments.length);
    return [counts, notes.some((note) => /exceed 100 MiB\. They are in/.test(note))];
  }
  expect(await exportWith(10, 10 * MIB)).toEqual([[10], false]);
  expect(await exportWith(1, 1)).toEqual([[0, 0], true]);
});

it("looks for secrets in a file of 16 MiB, and judges a larger one by its name", async () => {
  const { run, box } = await yard();
  const holding = (bytes) => `${githubToken()}\n`.padEnd(bytes, `${" ".repeat(79)}\n`);
  const over = holding(16 * MIB + 1);
  box.at(box.file("large")).write({ "at.txt": holding(16 * MIB), "over.txt": over, id_rsa: over });
  const { warnings } = await run({ agent: `cp ${box.file("large")}/* .` });
  const { message } = warnings.find(({ code }) => code === "secret_found");
  expect(message.match(/at\.txt|over\.txt|id_rsa/g).toSorted()).toEqual(["at.txt", "id_rsa"]);
});

it("compares test files of 1 MB each and 4 MB in all, and names those that it has not read", async () => {
  const source = (bytes) => 'test("adds", () => { expect(1 + 1).toBe(2); });\n'.padEnd(bytes - 1, "\n");
  const sizes = { a: 1_000_001, b: 1_000_000, c: 1_000_000, d: 1_000_000, e: 1_000_000, f: 100 };
  const files = Object.fromEntries(Object.entries(sizes).map(([name, bytes]) => [`${name}.test.js`, source(bytes)]));
  const { run } = await yard({ files });
  const { warnings } = await run({ agent: "for file in *.test.js; do echo >>$file; done" });
  const { message } = warnings.find(({ code }) => code === "tests_weakened");
  expect(message.match(/\w(?=\.test\.js was changed, and is too large)/g)).toEqual(["a", "f"]);
});
