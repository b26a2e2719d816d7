// The limits of docs/limits.md that take programs or services to reach.
import { expect, it } from "vitest";
import { callService } from "../../packages/kernel/src/service-call.ts";
import { assistantStub, chatIn, tool } from "../support/assistant.ts";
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
