import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { cliIn, freestyle } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/code-and-docs.yaml", import.meta.url));

function terminal() {
  const box = scratch();
  const repo = box.repository();
  return { box, repo, cli: cliIn(box, repo.path) };
}

it("takes the example loop from its file through a dry run and its gate to a commit", async () => {
  const { box, repo, cli } = terminal();
  writeFiles(box.root, { "bad.yaml": readFileSync(EXAMPLE, "utf8").replace("{{spec}}", "{{spce}}") });
  expect(await cli(["loops", "import", box.file("bad.yaml"), "--publish"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/is a draft[^]*UNKNOWN_TOKEN +"describe" names {{spce}}/),
  });
  expect((await cli(["loops", "import", EXAMPLE, "--replace", "--publish"])).stdout).toContain("is published");

  const agent = `echo >>${box.file("calls")}; mkdir migrations; echo >migrations/$RAILYARD_ROLE`;
  const run = ["run", "Add tags", ...freestyle(agent), "--loop", "code-and-docs"];
  expect((await cli([...run, "--dry-run"])).stdout).toMatch(/writer: command[^]*Document this feature[^]*# Add tags/);
  const { code, json } = await cli([...run, "--json"]);
  expect([code, json.runs[0].reason]).toEqual([2, "approval"]);
  const [done] = (await cli(["answer", json.runs[0].runId, "--approve", "--json"])).json.runs;
  expect(repo.filesIn(done.commit)).toEqual(["README.md", "migrations/developer", "migrations/writer"]);
  expect([done.verifiedTree, readFileSync(box.file("calls"), "utf8")]).toEqual([repo.treeOf(done.commit), "\n\n"]);
});

it("compares a race and takes the choice, and says what each tier of a strong repair cost", async () => {
  const { cli } = terminal();
  const racing = ["--loop", "freestyle", "--agent-command", "pwd >a", "--check", "true"];
  const raced = await cli(["run", "Race", ...racing, "--race", "command:a,command:b", "--json"]);
  const [{ runId }] = raced.json.runs;
  const [, , second] = /Commit +(\w+) +(\w+)/.exec((await cli(["race", runId])).stdout);
  const [chosen] = (await cli(["race", runId, "--choose", "command:b", "--json"])).json.runs;
  expect([raced.code, chosen.commit.slice(0, 7)]).toEqual([2, second]);

  const flags = freestyle("echo $RAILYARD_ROLE >a", "grep fixer a");
  const [repaired] = (await cli(["run", "Mend", ...flags, "--strong-repair", "command:big", "--json"])).json.runs;
  expect((await cli(["review", repaired.deliveryId])).stdout).toContain("Strong: unknown (command:big, 1 call)");
});
