import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { MARKER_VARIABLE, survey } from "./process-table.ts";

it("knows a process by its marker or its group, whatever it is called and whatever else it carries", async () => {
  const folder = mkdtempSync(join(tmpdir(), "railyard-table-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [marker, since] = [randomUUID(), Date.now()];
  const name = fc.string({ unit: fc.constantFrom(")", "(", " ", ") Z ", "1", "\n", "é"), maxLength: 4 });
  const children = fc.sample(name, { seed: 1, numRuns: 30 }).map((ending, index) => {
    const program = join(folder, `${index}-${ending}`);
    symlinkSync("/bin/sh", program);
    const env = { [index % 2 === 0 ? MARKER_VARIABLE : `NOT_${MARKER_VARIABLE}`]: marker, OTHER: ending };
    return spawn(program, ["-c", "echo; read line"], { env, detached: true });
  });
  onTestFinished(() => children.forEach((child) => child.kill("SIGKILL")));
  await Promise.all(children.map(({ stdout }) => once(stdout, "data")));

  const pids = children.map(({ pid }) => pid);
  expect(new Set(survey({ marker, since }).members)).toEqual(new Set(pids.filter((_, index) => index % 2 === 0)));
  expect(pids.flatMap((leader) => survey({ leader, since }).members)).toEqual(pids);
});
