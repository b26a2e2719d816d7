import { expect, it } from "vitest";
import { writeFiles } from "./support/scratch.ts";
import { warningCodes, yard } from "./support/yard.ts";

it("reports an agent that works in the main checkout, which no prompt names", async () => {
  const { repo, run } = await yard();
  repo.sh("git checkout -q -b old; git commit -q --allow-empty -m Old; git checkout -q main");
  const stray = "echo a >a; git add a; git commit -m Stray; echo b >'b c'; git tag v9; git branch -D old";
  const result = await run({ agent: `cat >prompt; cd ${repo.path}; PATH=\${PATH#*:}; ${stray}` });
  expect([result.status, ...warningCodes(result)]).toEqual(["succeeded", "checkout_changed", "refs_changed"]);
  expect(result.warnings[0].message).toMatch(/HEAD.*b c\. That may have been you/);
  expect(result.warnings[1].message).toMatch(/main \(moved from \w+\), old \(deleted at \w+\).* v9 \(new\)/);
  expect(repo.git("show", `${result.commit}:prompt`)).not.toContain(repo.path);
  expect(repo.git("log", "-1", "--format=%s")).toBe("Stray");
});

it("reports neither earlier edits nor what other runs and their merges do meanwhile", async () => {
  const { box, repo, railyard, projectId, run, start, logged, settled } = await yard();
  repo.write({ "README.md": "Edited before\n" });
  const earlier = await run({ agent: "touch earlier" });
  const gate = box.gate();
  const slow = await start({ agent: `echo waiting; ${gate.wait}; touch slow` });
  await logged(slow, /waiting/);
  const { deliveryId: prDeliveryId, decision } = earlier;
  await railyard.decideDelivery({ projectId, prDeliveryId, action: "merge-local", expectedDecision: decision });
  await run({ agent: "touch quick" });
  await run({ agent: "true" });
  await gate.open();
  expect(repo.filesIn("main")).toContain("earlier");
  expect(await settled(slow)).toMatchObject({ status: "succeeded", warnings: [] });
});

it.each([
  ["is missing", null, "Install the package bubblewrap"],
  ["cannot start", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1", "No permissions"],
  ["confines nothing", 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', "did not confine"],
])("says so, without a warning, where bubblewrap %s", async (_name, script, reason) => {
  const { box, railyard, run, start, logged } = await yard();
  if (script) writeFiles(box.bin, { bwrap: `#!/bin/sh\n${script}\n` });
  const result = await run({ agent: "touch a" });
  expect(result).toMatchObject({ status: "succeeded", warnings: [] });
  expect(result.steps[0].summary).toContain("no sandbox");
  expect(await logged(result, /no sandbox/)).toContain(reason);
  const message = expect.stringContaining(reason);
  expect(await railyard.getSandbox({})).toEqual({ mode: "auto", tool: null, reason: message });
  const { findings } = await railyard.checkSystem({ sandbox: "required" });
  expect(findings).toContainEqual({ subject: "sandbox", level: "problem", message });
  await expect(start({ agent: "touch a", sandbox: "required" })).rejects.toMatchObject({ message });
});
