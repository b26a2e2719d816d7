import { cpus } from "node:os";
import { expect, it } from "vitest";
import { cpuOf, inTurns, manyFiles, median, millisecondsOf, print, report } from "./measure.ts";
import { served, shell } from "./served.ts";

const [RUNS, WARM_UPS, ROUNDS] = [10, 3, 9];
const agent = "echo $PWD >made.txt";

it("ten parallel runs", async () => {
  print(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  const y = await served({ files: manyFiles(200), settings: { agentSlots: RUNS, checkSlots: RUNS } });
  const bare = y.box.repository(manyFiles(200), { name: "bare" });
  const names = (round) => Array.from({ length: RUNS }, (_, index) => `task-${round}-${index}`);
  const { pid } = y.server.cli.server();
  const cpu = [];

  const times = await inTurns(WARM_UPS + ROUNDS, {
    async floor(round) {
      // Git now and then fails to add two worktrees at once. Such a round is done again.
      const one = (name) =>
        `(git worktree add -q -b ${name} ../${name} && cd ../${name} && ${agent} && git add -A && git commit -qm ${name}) 2>/dev/null &`;
      for (let tries = 0; ; tries++) {
        const these = names(`${round}-${tries}`);
        const took = await millisecondsOf(() => shell(y.box, bare.path, `${these.map(one).join(" ")} wait`));
        const made = bare.git("for-each-ref", "--no-merged=main", `refs/heads/task-${round}-${tries}-*`);
        bare.sh("rm -rf ../task-*; git worktree prune");
        if (made.split("\n").length === RUNS) return took;
        expect(tries).toBeLessThan(10);
      }
    },
    async railyard(round) {
      let runs;
      const before = cpuOf(pid);
      const took = await millisecondsOf(async () => (runs = await y.runAll({ agent, specs: names(round) })));
      const after = cpuOf(pid);
      cpu.push({ own: after.own - before.own, whole: after.whole - before.whole });
      for (const run of runs) {
        expect(run.verifiedTree).toBe(y.repo.treeOf(run.commit));
        await y.decide(run, "discard");
      }
      await y.untilTidy();
      return took;
    },
  });
  const [floor, railyard] = [times.floor, times.railyard].map((all) => median(all.slice(WARM_UPS)));
  const used = (part) => median(cpu.slice(WARM_UPS).map((one) => one[part])) * 1000;
  report("Ten parallel runs: bare git", floor, "ms");
  report("Ten parallel runs: Railyard", railyard, "ms");
  report("Ten parallel runs: the server's own CPU", used("own"), "ms");
  report("Ten parallel runs: its CPU with git, agents and checks", used("whole"), "ms");
  report("Ten parallel runs", railyard / floor, "× floor", { atMost: 2.4 });
});
