import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect, it } from "vitest";
import { isRunning } from "../../../test/support/scratch.ts";
import { MARKER_VARIABLE } from "./process-table.ts";
import { terminate } from "./terminate.ts";

it("ends a stray that has left its group and is just replacing its program", async () => {
  const missed = [];
  for (let round = 0; round < 60; round++) {
    const family = { marker: `test-${randomUUID()}`, since: Date.now() };
    const child = spawn("/bin/sh", ["-c", "setsid env env env env env env sleep 20 >/dev/null & echo $!"], {
      env: { PATH: "/usr/bin:/bin", [MARKER_VARIABLE]: family.marker },
      detached: true,
    });
    const [[printed]] = await Promise.all([once(child.stdout, "data"), once(child, "exit")]);
    await terminate({ ...family, leader: child.pid });
    if (isRunning(Number(printed))) missed.push(Number(printed));
  }
  for (const pid of missed) process.kill(pid, "SIGKILL");
  expect(missed).toEqual([]);
});
