import { defineConfig } from "vitest/config";

const suite = (name, include, testTimeout) => ({
  test: { name, include, testTimeout, hookTimeout: testTimeout, isolate: false, exclude: ["**/node_modules/**"] },
});

export default defineConfig({
  test: {
    // Most of the time goes to git and other child processes, so more workers than cores still helps.
    maxWorkers: 3,
    projects: [
      suite("main", ["{packages,plugins,apps}/*/src/**/*.test.ts", "test/*.test.ts"], 60_000),
      suite("scenarios", ["test/scenarios/*.test.ts"], 180_000),
      suite("crash", ["test/crash/*.test.ts"], 180_000),
      suite("real", ["test/real/*.test.ts"], 180_000),
      suite("package", ["test/package/*.test.ts"], 600_000),
    ],
  },
});
