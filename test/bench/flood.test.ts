import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it } from "vitest";
import { done } from "../support/replies.ts";
import { writeFiles } from "../support/scratch.ts";
import { inTurns, median, memoryOf, millisecondsOf, percentile, report } from "./measure.ts";
import { served, shell } from "./served.ts";

const [AGENTS, LINES, LINES_A_REQUEST, ROUNDS] = [10, 50_000, 100, 5];
const usage = { input_tokens: 10, output_tokens: 20, cache_read_input_tokens: 3000, cache_creation_input_tokens: 40 };

/** In Claude Code's format: words, a tool's use and its result in turn. */
function line(index) {
  const id = `msg_${Math.floor(index / LINES_A_REQUEST)}`;
  const said = (block) => ({ type: "assistant", message: { id, model: "claude-sonnet-4-6", content: [block], usage } });
  const result = { type: "tool_result", tool_use_id: `toolu_${index - 1}`, content: `export const n = ${index};\n` };
  const event = [
    said({ type: "text", text: `Line ${index}: I will read the next file, and see how it uses this one.` }),
    said({ type: "tool_use", id: `toolu_${index}`, name: "Read", input: { file_path: `src/${index}.ts` } }),
    { type: "user", message: { role: "user", content: [result] } },
  ][index % 3];
  return `${JSON.stringify({ ...event, session_id: "session" })}\n`;
}

const claude = (box) => `#!/bin/sh
case $1 in
  --version) echo 0.0.0; exit ;;
  auth) echo '{"loggedIn":true}'; exit ;;
esac
echo $PWD >made.txt
echo >>${box.file("arrivals")}
read _ <${box.file("gate")}
cat ${box.file("lines")}
echo '${JSON.stringify({ type: "result", subtype: "success", is_error: false, result: "Done.", structured_output: done() })}'
cat >/dev/null
`;

const FLOOR = `const { spawn } = require("node:child_process"), { appendFileSync } = require("node:fs");
for (let agent = 0; agent < ${AGENTS}; agent++) {
  let rest = "";
  spawn("cat", ["lines"]).stdout.setEncoding("utf8").on("data", (piece) => {
    const lines = (rest + piece).split("\\n");
    rest = lines.pop();
    appendFileSync("appended-" + agent, lines.map((line) => JSON.stringify(JSON.parse(line)) + "\\n").join(""));
  });
}`;

it("ten agents that print 50,000 lines each", async () => {
  const y = await served({
    settings: { agentSlots: AGENTS, checkSlots: AGENTS },
    prepare(box) {
      box.gate();
      writeFiles(box.bin, { claude: claude(box) });
      writeFiles(box.root, {
        lines: Array.from({ length: LINES }, (_, index) => line(index)).join(""),
        "floor.cjs": FLOOR,
      });
    },
  });
  const { pid } = y.server.cli.server();
  const gate = openSync(y.box.file("gate"), "r+");

  /** Ten runs whose agents have just been told to print. */
  async function flood(round) {
    writeFiles(y.box.root, { arrivals: "" });
    const specs = Array.from({ length: AGENTS }, (_, index) => `Task ${round}-${index}`);
    const runs = await y.startAll({ specs, provider: "claude", loopId: "freestyle" });
    await expect.poll(() => readFileSync(y.box.file("arrivals")).length, { timeout: 60_000 }).toBe(AGENTS);
    writeSync(gate, "\n".repeat(AGENTS));
    return runs;
  }

  const [answers, peaks, heaps] = [[], [], []];
  const times = await inTurns(ROUNDS, {
    floor: () =>
      millisecondsOf(() => shell(y.box, y.box.root, "node floor.cjs")).finally(() => y.repo.sh("rm ../appended-*")),
    async railyard(round) {
      const runs = await flood(round);
      const began = Date.now();
      const ended = Promise.all(runs.map(y.settled));
      let peak = 0;
      while (!(await Promise.race([ended, delay(20)]))) {
        answers.push(await millisecondsOf(() => y.api.getRun(y.address(runs[0]))));
        peak = Math.max(peak, memoryOf(pid));
      }
      const calls = (await ended).flatMap((run) => run.calls);
      for (const run of await ended) {
        const { entries } = await y.api.pageLog({ ...y.address(run), search: `src/${LINES - 1}.ts`, limit: 1 });
        expect([run.status, entries.length]).toEqual(["succeeded", 1]);
        await y.decide(run, "discard");
      }
      await y.untilTidy();
      peaks.push(peak);
      heaps.push(await y.liveHeap());
      return Math.max(...calls.map(({ endedAt }) => Date.parse(endedAt))) - began;
    },
  });
  const rate = (all) => (AGENTS * LINES) / median(all);
  report("Flood: a script that parses and appends", rate(times.floor) * 1000, "lines/s");
  report("Flood: Railyard", rate(times.railyard) * 1000, "lines/s");
  report("Flood", rate(times.railyard) / rate(times.floor), "× floor", { atLeast: 0.334 });
  report(`Flood: a run's page meanwhile, p99 of ${answers.length}`, percentile(answers, 99), "ms", { atMost: 50 });
  report("Flood: memory at its highest, first round", peaks[0], "MiB");
  report("Flood: memory at its highest, last round", peaks.at(-1), "MiB");
  report("Flood: live heap's growth from the first round to the last", heaps.at(-1) - heaps[0], "MiB", { atMost: 5 });

  const [first, ...others] = await flood("cancelled");
  await y.logged(first, /^Line 300:/);
  const cancelling = await millisecondsOf(async () => {
    await y.api.cancelRun(y.address(first));
    expect((await y.settled(first)).status).toBe("cancelled");
  });
  report("Flood: until a cancel has taken effect", cancelling, "ms", { atMost: 2000 });
  await Promise.all(others.map(y.settled));
  closeSync(gate);
});
