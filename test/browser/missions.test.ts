import { expect, it } from "vitest";
import { assistantStub, drafting, tool } from "../support/assistant.ts";
import { user } from "../support/browser.ts";
import { processesIn } from "../support/claude-stub.ts";
import { web } from "../support/web.ts";

it("goes from an idea through a spec, a launch card, a failure and its briefing to a merge, with a reload", async () => {
  const { box, repo, api, page, you, projectId, configure } = await web();
  const gate = box.gate();
  assistantStub(box, {
    "You are briefing": [{ say: "The greeting is misspelt. Resume it." }],
    "Be friendlier": [drafting("Which greeting?", { title: "Greet", suggestions: ["Just hello"] })],
    "Just hello": [
      drafting("That is all I need.", {
        title: "Greet guests",
        criteria: ["hello.txt holds the word hello"],
        ready: true,
      }),
    ],
    "Launch @spec:1": [
      { say: "Looking at the rails." },
      { shell: gate.wait },
      tool("mission", "propose_launch", { specIds: [1], railIndex: 0 }),
      { say: "Ready." },
    ],
    "Serve @file:README.md": [
      tool("mission", "propose_process", { command: "echo Listening; sleep 600" }),
      { say: "Confirm it." },
    ],
    "<spec>": [{ shell: `test -e ${box.file("mended")} && echo hello >hello.txt || echo helo >hello.txt` }],
  });
  await configure({ checks: ["grep -x hello hello.txt"], maxAttempts: 1 });

  await page.goto(`/projects/${projectId}/specs/new`);
  await you.link("Explore").click();
  await you.field("Message").fill("Be friendlier");
  await you.field("Message").press("Enter");
  const draft = you.region("Draft");
  await draft.sees(/^Greet$/);
  await draft.button("Edit").click();
  await draft.field("Title").fill("Mine ");
  await you.button("Just hello").click();
  await draft.button("Read").click();
  // An edit that the server has is the model's to change again.
  await draft.sees("Greet guests");
  await draft.button("Edit").click();
  await draft.field("Title").fill("Greet visitors ");
  await draft.button("Create spec").click();
  await draft.link("Launch in a mission").click();
  await you.button("Send").click();

  await you.sees("Looking at the rails.");
  await page.reload();
  await you.sees("Looking at the rails.");
  await gate.open();
  const proposal = you.region("Proposed launch");
  await proposal.sees("#1 Greet visitors");
  const other = await api.createSpec({ projectId, title: "Other" });
  await api.setRailSpecs({ projectId, railIndex: 0, specIds: [other.id] });
  await proposal.sees("Spec 2 is lined up");
  await proposal.field("Rail").selectOption("");
  await proposal.field("Loop").selectOption("freestyle");
  await proposal.button("Launch").click();

  await user(page.getByRole("article", { name: "Briefing" })).sees("The greeting is misspelt. Resume it.");
  box.at(box.root).write({ mended: "" });
  const card = you.region("Greet visitors");
  await card.button("Resume…").click();
  await you.dialog().button("Resume").click();
  await card.button("Accept").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Merge/ })
    .click();
  await card.sees("Merged");
  expect([repo.git("show", "main:hello.txt"), (await api.getSpec({ projectId, specId: 1 })).status]).toEqual([
    "hello",
    "done",
  ]);

  await you.field("Level").selectOption("autonomous");
  await you.field("Message").pressSequentially("Serve @READ");
  await page.getByRole("option", { name: /README.md/ }).waitFor();
  await you.field("Message").press("Enter");
  await you.field("Message").press("Enter");
  const process = you.region("Process");
  await process.button("Run this command").click();
  await process.sees(/^Listening$/);
  await process.button("Stop").click();
  await process.sees("Stopped");
  expect(processesIn(repo.path)).toEqual([]);
});
