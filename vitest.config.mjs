import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { bundledSource } from "./scripts/bundled-source.mjs";

const suite = (name, include, testTimeout) => ({
  plugins: [bundledSource()],
  test: { name, include, testTimeout, hookTimeout: testTimeout, isolate: false, exclude: ["**/node_modules/**"] },
});

/** Vitest guesses a file's time from its size. These are short to read and long to run, and would end up running alone. */
const LONG = /\/(at-length|thirty-runs|night|delivery-property|plugins)\.test\.ts$/;

class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    // Most of the time goes to git and other child processes, so more workers than cores still helps.
    maxWorkers: 3,
    sequence: { sequencer: LongFirst },
    projects: [
      suite("main", ["{packages,plugins,apps}/*/src/**/*.test.ts", "test/*.test.ts", "test/manual/*.test.ts"], 60_000),
      suite("scenarios", ["test/scenarios/*.test.ts"], 180_000),
      suite("crash", ["test/crash/*.test.ts"], 180_000),
      suite("real", ["test/real/*.test.ts"], 180_000),
      suite("cluster", ["test/cluster/*.test.ts"], 180_000),
      suite("browser", ["test/browser/*.test.ts"], 240_000),
      suite("screenshots", ["test/tools/screenshots.test.ts"], 600_000),
      suite("bench", ["test/bench/!(cluster|web).test.ts"], 1_800_000),
      suite("bench-cluster", ["test/bench/cluster.test.ts"], 1_800_000),
      suite("bench-web", ["test/bench/web.test.ts"], 600_000),
      suite("release", ["test/release/*.test.ts"], 120_000),
      suite("freeze", ["test/release/freeze.ts"], 600_000),
      suite("package", ["test/package/*.test.ts"], 600_000),
    ],
  },
});
