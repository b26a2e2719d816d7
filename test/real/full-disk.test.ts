import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { processesIn } from "../support/claude-stub.ts";
import { scratch } from "../support/scratch.ts";

const cli = fileURLToPath(new URL("../../dist/cli.mjs", import.meta.url));

it("stops cleanly on a disk that really fills up, and goes on by itself once there is room", () => {
  const box = scratch({ tools: ["unshare", "mount"] });
  const repo = box.repository();
  const { RAILYARD_HOME: data, HOME: home } = box.env;
  // The agent fills the disk and finishes. Everything runs in a mount namespace, where the data folder is 64 MB.
  const script = `
    railyard() { node ${cli} "$@"; }
    mkdir ${data}; mount -t tmpfs -o size=64m tmpfs ${data}
    trap 'railyard stop >&2' EXIT
    railyard config set --global minFreeDiskMb 20 >&2
    railyard run "Add a greeting" --json --loop freestyle --provider command --check "echo checked >report" \\
      --agent-command "echo call >>${home}/calls; echo hello >a; cat /dev/zero >${data}/filler 2>/dev/null; true" \\
      >${home}/result 2>${home}/progress &
    until grep -q "MB free" ${home}/progress; do kill -0 $!; sleep 0.1; done
    railyard runs --json
    rm ${data}/filler
    wait $!
    cat ${home}/result`;
  const output = execFileSync("unshare", ["-rm", "sh", "-ec", script], {
    cwd: repo.path,
    env: box.env,
    encoding: "utf8",
    timeout: 150_000,
  });
  const [held, ended] = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).runs[0]);
  expect([held.status, held.reason, ended.status]).toEqual(["queued", "disk_full", "succeeded"]);
  expect([repo.git("show", `${ended.commit}:a`), repo.sh(`cat ${home}/calls`)]).toEqual(["hello", "call"]);
  expect(processesIn(box.root)).toEqual([]);
});
