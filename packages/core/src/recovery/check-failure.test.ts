import { expect, it } from "vitest";
import { judgeFailure } from "./check-failure.ts";

const causeOf = (output, changed = []) => judgeFailure({ exitCode: 1, timedOut: false, output }, changed).cause;

it.each([
  ["AssertionError: expected 4 to be 5", "code"],
  ["something unheard of", "code"],
  ["sh: 1: ./scripts/test.sh: not found", "code"],
  ["✓ reports ENOSPC\nnot ok 2 - adds", "code"],
  ["AssertionError: expected 'ENOSPC' to be 'ok'", "code"],
  ["Error: listen EADDRINUSE: address already in use :::3000", "crowding"],
  ["sh: 1: pytest: not found", "environment"],
  ["connect ECONNREFUSED 127.0.0.1:5432", "environment"],
  ["Cannot connect to the Docker daemon at unix:///var/run/docker.sock", "environment"],
])("blames %j on %s", (output, cause) => {
  expect(causeOf(output)).toBe(cause);
});

it("blames a missing program on a change that could have called for it", () => {
  expect(causeOf("sh: 1: jest: not found", ["package.json"])).toBe("code");
});
