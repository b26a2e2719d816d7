import { once } from "node:events";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "../../apps/server/src/index.ts";
import { githubStandIn, TOKEN } from "../real/github-stand-in.ts";
import { claudeStub, killAllIn, STUB_TOOLS } from "../support/claude-stub.ts";
import { cliIn } from "../support/cli.ts";
import { hubFor } from "../support/hub.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { journey, judge, SEED } from "./journey.ts";

/** The built server, the real `gh` and a stand-in for GitHub. Gives how long the journey took, and whether it was cut. */
async function travel(route, killAfterMs, withAgents) {
  const box = scratch({ tools: [...STUB_TOOLS, "gh"], env: { GH_TOKEN: TOKEN } });
  const repo = box.repository();
  const hub = hubFor(box, repo, { host: "github.com" });
  await githubStandIn(hub, box.file("gh.sock"));
  writeFiles(box.env.HOME, { ".config/gh/config.yml": `version: 1\nhttp_unix_socket: ${box.file("gh.sock")}\n` });
  const world = { box, repo, hub, route, stub: claudeStub(box, route.work) };
  const cli = cliIn(box, box.root);
  onTestFinished(() => killAllIn(box.root));

  async function serve() {
    const server = cli.launch(["serve", "--port", "0", "--no-open"]);
    const [url] = await server.printed(/http:\S+(?=\n)/);
    return { ...server, api: connect({ url, token: readFileSync(box.file("data/token"), "utf8") }) };
  }

  let server = await serve();
  const startedAt = performance.now();
  const timer = killAfterMs === undefined ? undefined : setTimeout(() => server.child.kill("SIGKILL"), killAfterMs);
  const exited = once(server.child, "exit");
  let outcome = await journey(server.api, world).catch((error) => {
    if (!server.child.killed) throw error;
  });
  clearTimeout(timer);
  const { killed } = server.child;
  const durationMs = performance.now() - startedAt;
  if (killed) {
    await exited;
    if (withAgents) killAllIn(box.file("data/worktrees"));
    server = await serve();
    outcome = await journey(server.api, world);
  }
  server.child.kill();
  expect((await server.finished).stderr).not.toMatch(/error/i);
  judge(world, outcome);
  return { durationMs, killed };
}

/** The kills are spread evenly over the time that an undisturbed journey takes. */
export function testKills(route, kills) {
  let wholeMs;
  it("goes through undisturbed", async () => {
    ({ durationMs: wholeMs } = await travel(route));
  });

  const drawn = fc.sample(fc.tuple(fc.nat(999), fc.boolean()), { seed: SEED, numRuns: kills, unbiased: true });
  for (const [index, [offset, withAgents]] of drawn.entries())
    it(`kill ${index} of seed ${SEED}: the server${withAgents ? " and all in its worktrees" : ""}`, async () => {
      const share = (index + offset / 1000) / kills;
      // A journey that was over before its kill does not count.
      for (let killed = false; !killed;) {
        const travelled = await travel(route, share * wholeMs, withAgents);
        ({ killed } = travelled);
        if (!killed) wholeMs = travelled.durationMs;
      }
    });
}
