import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { cliIn } from "../support/cli.ts";
import { clientOf } from "../support/client.ts";
import { desk } from "../support/deliveries.ts";
import { mcpOverHttp, mcpOverStdio, stubborn, travel } from "../support/mcp.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const ENTRY = fileURLToPath(new URL("../../dist/cli.mjs", import.meta.url));

it("takes the official client through `railyard mcp` to a packet, across a restart, with what a person has granted", async () => {
  const box = scratch();
  const repo = box.repository(stubborn.files);
  const cli = cliIn(box, repo.path);
  const { client, call } = await mcpOverStdio({
    command: process.execPath,
    args: [ENTRY, "mcp"],
    env: box.env,
    cwd: repo.path,
  });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  expect(await call("runs", { action: "start", specs: ["Greet"] })).toMatchObject({
    error: "tier_required",
    tier: "spend",
  });

  const owner = clientOf(box, cli);
  await owner.updateSettings({ changes: stubborn.settings });
  await owner.openProject({ path: box.repository(undefined, { name: "other" }).path });
  await cli(["mcp", "grant", "spend", "destructive"]);
  const packet = await travel(call);

  await cli(["stop"]);
  const merge = packet.next.find((move) => move.arguments.action === "merge-local").arguments;
  const { deliveryId, request } = (await call("decide", merge)).untrusted;
  expect((await cli(["inbox"])).stdout).toMatch(
    new RegExp(`"railyard mcp" asks you to merge.*\n.*confirm ${deliveryId} ${request.id}`),
  );
  expect(await cli(["confirm", deliveryId, request.id, "--yes", "--json"])).toMatchObject({
    code: 0,
    json: { decision: "merged" },
  });

  await cli(["mcp", "revoke"]);
  expect((await call("overview")).error).toBe("unauthorized");
  await cli(["mcp", "rotate"]);
  expect((await call("overview")).note).toBe("Your tiers: read, write.");
  expect(faults).toEqual([]);
});

it("installs itself in a client's settings, keeps the rest, and leaves a broken file alone", async () => {
  const box = scratch();
  const cli = cliIn(box, box.root);
  const other = '# Mine\n[mcp_servers.other]\ncommand = "other"\n';
  const files = {
    ".codex/config.toml": `model = "m"\n\n[mcp_servers.railyard]\ncommand = "old"\ntool_timeout_sec = 99\n\n${other}`,
    ".gemini/settings.json": '{\n  // Mine\n  "theme": "dark"\n}\n',
    ".claude.json": '{ "projects": ',
  };
  writeFiles(box.env.HOME, files);
  const codes = [];
  for (const name of ["codex", "gemini", "claude"]) codes.push((await cli(["mcp", "connect", name, "--install"])).code);
  const [codex, gemini, claude] = Object.keys(files).map((name) => readFileSync(box.file(`home/${name}`), "utf8"));
  expect([codes, claude]).toEqual([[0, 0, 1], files[".claude.json"]]);
  for (const kept of ['model = "m"', other, "tool_timeout_sec = 99", ENTRY]) expect(codex).toContain(kept);
  expect(gemini).toMatch(/\/\/ Mine\n {2}"theme": "dark",\n {2}"mcpServers"/);
  expect(codex + gemini).not.toContain(readFileSync(box.file("data/mcp-token"), "utf8").trim().slice(-32));
});

it("pushes nothing for an agent, and voids its request when the delivery changes", async () => {
  const yard = await desk({ forge: true });
  const { railyard, hub, projectId } = yard;
  const { call } = await mcpOverHttp(railyard, railyard.token);
  const ask = async (action, { deliveryId }) => {
    const { next } = await call("deliveries", { action: "get", deliveryId });
    const { untrusted } = await call("decide", next.find((move) => move.arguments.action === action).arguments);
    return { projectId, deliveryId, requestId: untrusted.request.id };
  };
  const first = await yard.latest(await yard.run({ agent: "echo 1 >a.txt" }));
  const overtaken = await ask("create-pr", first);
  const second = await yard.revise(first, { note: "More", agent: "echo 2 >a.txt" });
  await expect(railyard.confirmRequest(overtaken)).rejects.toMatchObject({ code: "stale_decision" });
  expect([second.request, hub.prs]).toEqual([null, []]);

  const open = await ask("create-pr", second);
  await yard.restart();
  expect(await yard.railyard.confirmRequest(open)).toMatchObject({ decision: "pr_draft", request: null });
  const { call: again } = await mcpOverHttp(yard.railyard, railyard.token);
  const { deliveryId, remote } = second;
  for (const fields of [{ action: "revise", note: "More" }, { action: "update" }])
    expect((await again("decide", { ...fields, deliveryId })).error).toBe("person_required");
  const publish = await again("decide", { action: "publish", deliveryId, expectedDecision: "pr_draft" });
  expect([publish.untrusted.request.move, hub.prs[0].draft]).toEqual(["publish", true]);
  hub.push(remote.branch, { "b.txt": "Theirs" });
  await again("decide", { action: "poll-merge", deliveryId, expectedDecision: "pr_draft" });
  expect(await yard.latest(second)).toMatchObject({ decision: "pr_draft", request: null });
});
