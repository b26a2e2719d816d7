import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { crew, eventually } from "../support/crew.ts";
import { roles } from "../support/yard.ts";

const agent = "echo hello >a";

/** A worker behind a proxy, which is given each call's name and body and what passes it on, and may answer it. */
async function behindProxy(y, proxy) {
  const fetch = async (request) => {
    const pass = () => y.railyard.fetch(request);
    return (await proxy(request.url.split("/").at(-1), await request.clone().json(), pass)) ?? pass();
  };
  return y.join("one", { fetch });
}

it("packs once although a proxy gives up waiting, and clears away what an earlier transfer left", async () => {
  const y = await crew();
  y.box.at(y.box.root).sh("mkdir -p data/crates/old data/crates/recent; touch -t 202001010000 data/crates/old");
  const impatient = new Set(["pack", "unpack"]);
  const passed = [];
  await behindProxy(y, (name, _body, pass) =>
    impatient.delete(name) && passed.push(pass()) ? new Response("Timeout", { status: 504 }) : undefined,
  );
  expect((await y.run({ agent })).status).toBe("succeeded");
  expect((await Promise.all(passed)).map(({ status }) => status)).toEqual([200, 200]);
  expect(readdirSync(y.box.file("data/crates"))).toEqual(["recent"]);
});

it("holds an agent's answer while a proxy says in JSON that the coordinator is away", async () => {
  const y = await crew();
  let refusals = 0;
  await behindProxy(y, (_name, { report }) =>
    report?.answer && refusals++ === 0 ? Response.json({ error: "Bad Gateway" }, { status: 502 }) : undefined,
  );
  const run = await y.run({ agent });
  expect([run.status, roles(run), refusals]).toEqual(["succeeded", ["developer"], 2]);
});

it("calls no agent for a step that was cancelled before the worker learned that it had it", async () => {
  const y = await crew();
  const one = await y.join("one");
  one.losesAnswer = (name, { stepId }) => (one.isCut = name === "take" && stepId === "developer");
  const started = await y.start({ agent });
  await eventually(() => one.isCut).toBe(true);
  one.losesAnswer = () => false;
  const cancelling = y.railyard.cancelRun(y.address(started));
  const tell = () => y.railyard.sendMessage({ ...y.address(started), text: "Stop." }).catch(({ message }) => message);
  await eventually(tell).toMatch(/is being cancelled/);
  one.isCut = false;
  await cancelling;
  expect(await y.settled(started)).toMatchObject({ status: "cancelled", calls: [] });
});

it("goes on after a worker has ended before it had its first clone", async () => {
  const y = await crew();
  const one = await behindProxy(y, (name) =>
    name === "furnishings" ? Response.json({ error: "unauthorized", message: "No." }, { status: 401 }) : undefined,
  );
  const started = await y.start({ agent });
  expect(await one.ended).toBe("unauthorized");
  await one.start({ fetch: one.fetch });
  expect((await y.settled(started)).status).toBe("succeeded");
});
