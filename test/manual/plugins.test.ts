// The code in docs/plugins.md, loaded from files beside the built package and put to work.
import { pathToFileURL } from "node:url";
import { expect, it, vi } from "vitest";
import { linkPeers } from "../../apps/server/src/peers.ts";
import { receiver } from "../support/receiver.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { trail, yard } from "../support/yard.ts";
import { blocksOf, example } from "./pages.ts";

const source = (heading) => example("docs/plugins.md", heading, "js");

async function load(text, beside = {}) {
  const box = scratch();
  linkPeers(box.root);
  writeFiles(box.root, { "index.mjs": text, ...beside });
  return (await import(pathToFileURL(box.file("index.mjs")).href)).default;
}

it("has no example that is not tried here", () => {
  expect(blocksOf("docs/plugins.md", "js").map(({ under }) => under)).toEqual([
    "Taking over",
    "Steering",
    "Write a step",
    "Write an observer",
    "Write a format",
    "Write a forge",
  ]);
});

it("steers a provider in mid-turn, and takes over in its own program", async () => {
  const plugin = await load(`import { scriptedProvider } from "railyard/testing";
    const provider = {
      ...scriptedProvider,
      id: "acme",
      capabilities: { ...scriptedProvider.capabilities, resume: true, reattach: false, steering: true },
      detect: async () => ({ ready: true, version: null, billing: "free" }),
      call: (_request, context) =>
        new Promise((resolve) => {
          context.emit({ type: "session", sessionId: "first" });
          context.emit({ type: "text", text: "Listening" });
          const agent = { say: async (text) => resolve({ text: "LOOP_BLOCKED: " + text.includes("Be brief") }) };
          ${source("Steering")}
        }),
      ${source("Taking over")}
    };
    export default { id: "acme", apiVersion: 1, setup: () => ({ providers: [provider] }) };`);
  const { box, railyard, start, logged, settled, address } = await yard({ plugins: [plugin] });
  const run = await start({ provider: "acme", loopId: "freestyle" });
  await logged(run, /Listening/);
  await railyard.sendMessage({ ...address(run), text: "Be brief" });
  expect(await settled(run)).toMatchObject({ message: expect.stringContaining("true"), calls: [{ provider: "acme" }] });

  writeFiles(box.bin, { acme: '#!/bin/sh\necho "acme $*"\n' });
  const { id: terminalId } = await railyard.takeOverRun(address(run));
  let shown = "";
  for await (const { text } of railyard.readTerminal({ terminalId })) shown += text;
  expect(shown).toContain("acme --resume first");
});

it("runs the step in a loop", async () => {
  const { railyard, run } = await yard({ plugins: [await load(source("Write a step"))] });
  const text = example("docs/loops.md", "The file", "yaml")
    .replace("{ from: build, on: done, to: verify }", "{ from: build, on: done, to: size }")
    .replace("edges:", "  - { id: size, kind: acme.size, config: { maxFiles: 1 } }\n$&")
    .concat("\n  - { from: size, on: small, to: verify }\n  - { from: size, on: large, to: failed }");
  const { id: loopId } = await railyard.importLoop({ text });
  await railyard.publishLoop({ loopId });
  expect(trail(await run({ agent: "touch a", loopId }))).toContain("size:small");
  expect(trail(await run({ agent: "touch a b", loopId }))).toContain("size:large");
});

it("tells the observer's service of a failed run", async () => {
  const service = await receiver();
  const { railyard, run } = await yard({ plugins: [await load(source("Write an observer"))] });
  await railyard.addConnection({ kind: "pager", config: { url: service.url } });
  const { message } = await run({ agent: "exit 1" });
  await vi.waitFor(() => expect(service.requests).toMatchObject([{ json: { text: message } }]), 30_000);
});

it("imports the format", async () => {
  const { railyard, projectId } = await yard({ plugins: [await load(source("Write a format"))] });
  const files = [{ path: "todo.txt", content: btoa("Buy milk\n\nFeed the cat\n") }];
  await railyard.importSpecs({ projectId, files });
  const { specs } = await railyard.listSpecs({ projectId });
  expect(specs.map(({ title }) => title)).toEqual(["Buy milk", "Feed the cat"]);
});

it("registers the forge, which calls its server with its token", async () => {
  const service = await receiver();
  service.answer = () => [200, {}, "the log"];
  const pulls = "export const pullRequests = (api, { path }) => api.text(path);";
  const plugin = await load(source("Write a forge"), { "pulls.mjs": pulls });
  const { railyard } = await yard({ plugins: [plugin] });
  expect((await railyard.listPlugins()).plugins).toContainEqual(expect.objectContaining({ forges: ["acme"] }));

  const [forge] = plugin.setup().forges;
  const context = { env: { ACME_HOST: service.url, ACME_TOKEN: "made-up" }, signal: new AbortController().signal };
  await forge.open({ host: "127.0.0.1", path: "shop/api", server: service.url }, context);
  expect(service.requests).toMatchObject([{ path: "/api/v1/shop/api", headers: { authorization: "Bearer made-up" } }]);
});
