import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";

async function connected(transport, options) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(transport);
  onTestFinished(() => client.close());
  /** The answer's JSON, with its text and whether it is an error. */
  async function call(name, input = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { ...JSON.parse(content[0].text), isError, text: content[0].text };
  }
  return { client, call };
}

/** The official client, over streamable HTTP. */
export const mcpOverHttp = (railyard, token, options) =>
  connected(
    new StreamableHTTPClientTransport(new URL("http://localhost/api/mcp"), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
      fetch: (url, init) => railyard.fetch(new Request(url, init)),
    }),
    options,
  );

/** The official client, with a program that it starts. */
export const mcpOverStdio = (program, options) => connected(new StdioClientTransport(program), options);

/** A project whose agent always writes the wrong answer. */
export const stubborn = {
  files: { "railyard.yaml": "checks:\n  - grep -q right answer.txt\n" },
  settings: { provider: "command", "providers.command.command": "echo wrong >answer.txt", loop: "freestyle" },
};

/** Yields each call from a spec to its packet, and is given its answer. But for the first, each is one that an answer named. */
export function* journey() {
  function follow(answer, action, added = {}) {
    const move = answer.next?.find(({ tool, arguments: given }) => (given.action ?? tool) === action);
    if (!move || move.needs) throw new Error(`${action} is not offered by ${JSON.stringify(answer)}`);
    expect(Object.keys(added).toSorted()).toEqual((move.add ?? []).toSorted());
    return [move.tool, { ...move.arguments, ...added }];
  }
  const spec = yield ["specs", { action: "create", title: "Answer rightly" }];
  const failed = yield follow(yield follow(spec, "start"), "wait");
  expect(failed.untrusted.status).toBe("failed");
  const inspected = yield follow(yield follow(failed, "diagnose"), "inspect");
  const path = "answer.txt";
  const read = yield follow(inspected, "read_file", { path });
  const patched = yield follow(read, "patch", { path, oldText: "wrong", newText: "right", reason: "It is wrong" });
  const checked = yield follow(patched, "check", { checkId: inspected.untrusted.checks[0].checkId, reason: "Mended" });
  expect(checked.untrusted.repair.status).toBe("passed");
  const packet = yield follow(yield follow(yield follow(checked, "resume"), "wait"), "packet");
  expect(packet.untrusted).toMatchObject({
    delivery: { decision: "on_review", head: { proof: "verified" } },
    proof: { "app-verified": { files: [{ path }] } },
  });
  return packet;
}

export async function travel(call) {
  const calls = journey();
  let step = calls.next();
  while (!step.done) step = calls.next(await call(...step.value));
  return step.value;
}
