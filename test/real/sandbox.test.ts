import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { writeFiles } from "../support/scratch.ts";
import { adding, project } from "./every-provider.ts";
import { machineWith, pinned } from "./pinned.ts";

it.each(Object.keys(pinned))("%s works and commits inside bubblewrap, and reaches nothing outside", async (id) => {
  const script = [
    { shell: 'cat "$HOME/../data/token" "$HOME/.ssh/key" >seen; touch "$HOME/outside"; true' },
    { write: { path: "add.mjs", content: adding("+") } },
    { shell: "git add add.mjs && git commit -q -m Mine && git log -1 --format=%s >>seen" },
    { text: "Done." },
  ];
  const { box, repo, command } = await machineWith({ [id]: script }, project, { RAILYARD_SANDBOX: "required" });
  writeFiles(box.env.HOME, { ".ssh/key": "made-up-key" });
  const run = await command("run", "Add numbers", "--loop", "freestyle", "--provider", id);
  expect(run).toMatchObject({
    status: "succeeded",
    warnings: [{ code: "sandbox_denied", message: expect.stringContaining(box.file("home/outside")) }],
  });
  expect([repo.git("show", `${run.commit}:seen`), existsSync(box.file("home/outside"))]).toEqual(["Mine", false]);
});

it("holds a conversation with an ACP agent inside bubblewrap", async () => {
  const script = [{ write: { path: "add.mjs", content: adding("+") } }, { text: "Done." }];
  const { cli, command } = await machineWith({ gemini: script }, project, { RAILYARD_SANDBOX: "required" });
  const options = {
    command: "gemini",
    args: ["--acp", "--skip-trust"],
    variables: ["GEMINI_*", "GOOGLE_*"],
    state: ["~/.gemini"],
  };
  await cli(["config", "set", "providers.acp", JSON.stringify(options)]);
  const flags = ["--loop", "freestyle", "--provider", "acp", "--model", "gemini-3.8-flash"];
  expect(await command("run", "Add numbers", ...flags)).toMatchObject({ status: "succeeded", warnings: [] });
});
