import { paths } from "../../packages/ui/src/data/paths.ts";
import { JIRA } from "./backlogs.ts";
import { user } from "./browser.ts";

const pressing = (name) => (page) => user(page).button(name).first().click();

async function previewingImport(page) {
  const file = { name: "Jira.csv", mimeType: "text/csv", buffer: Buffer.from(JIRA) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.getByRole("region", { name: "Preview" }).waitFor();
}

const startingAutopilot = (then) => async (page) => {
  await page.getByRole("button", { name: /^Start on/ }).click();
  await then(page);
};

/** Every page of the app over the showcase, and its dialogs: a name, an address, and what to do there first. */
const stopsOf = ({
  projectId,
  written,
  talks,
  runs: { reviewed, failed, asking, approving, capped, working, weakened, inherited, raced, repaired, split },
}) => [
  ["inbox", paths.inbox],
  ["palette", paths.inbox, (page) => page.keyboard.press("Control+k")],
  ["welcome", paths.welcome],
  ["new-project", paths.newProject],
  ["idea", paths.blueprint()],
  ["set-up", paths.setUp(projectId)],
  ["board", paths.board(projectId)],
  ["shortcuts", paths.board(projectId), (page) => page.keyboard.press("?")],
  [
    "launch-options",
    paths.board(projectId),
    async (page) => {
      await page
        .getByRole("button", { name: /^Options of/ })
        .first()
        .click();
      await page.getByRole("dialog").getByText("Race", { exact: true }).click();
    },
  ],
  ["spec", paths.spec(projectId, reviewed.specId)],
  ["spec-editor", paths.spec(projectId, reviewed.specId), pressing("Edit")],
  ["import", paths.import(projectId), previewingImport],
  ["new-spec", paths.spec(projectId, "new")],
  ["new-spec-quick", paths.quickSpec(written.projectId)],
  ["spec-writing", paths.spec(written.projectId, written.specId)],
  ["board-writing", paths.board(written.projectId)],
  [
    "missions",
    paths.missions(talks.mission.projectId),
    (page) => user(page).field("Message").pressSequentially("Look at @"),
  ],
  ["mission", paths.mission(talks.mission)],
  [
    "mission-card",
    paths.mission(talks.mission),
    (page) =>
      page
        .getByRole("button", { name: /^Work on #/ })
        .first()
        .click(),
  ],
  ["explore", paths.mission(talks.exploration)],
  ["runs", paths.runs(projectId)],
  ["run", paths.run(reviewed)],
  ...["log", "changes", "checks", "cost"].map((tab) => [`run-${tab}`, paths.run(reviewed, tab)]),
  ["run-working", paths.run(working)],
  ["run-question", paths.run(asking)],
  ["run-approval", paths.run(approving)],
  ["run-limit", paths.run(capped), pressing("Raise the limit…")],
  ["run-race", paths.run(raced)],
  ["run-branches", paths.run(split)],
  ["review-repaired", paths.delivery(repaired)],
  ["run-diagnosis", paths.run(failed, "diagnosis")],
  ["run-repair", paths.run(failed, "diagnosis"), pressing("README.md")],
  ["deliveries", `${paths.deliveries(projectId)}?show=all`],
  ["review", paths.delivery(reviewed)],
  ["review-comment", `${paths.delivery(reviewed)}?file=src/cart.js`, pressing("Comment on line 11")],
  ["review-revise", paths.delivery(reviewed), pressing("Request changes")],
  ["review-failed", paths.delivery(failed)],
  ["review-weakened", paths.delivery(weakened), (page) => page.getByText("of weaker checks").click()],
  ["review-weakened-accept", paths.delivery(weakened), pressing("Accept")],
  ["run-old-failures", paths.run(inherited, "checks")],
  ["run-override", paths.run(inherited), pressing("Deliver anyway…")],
  ["code", paths.code(projectId, { path: "src/cart.js", q: "total", line: 8 })],
  ["profiles", paths.profiles(projectId)],
  ["profile-editor", paths.profiles(projectId), pressing("Edit")],
  ...["agents", "comparison"].map((tab) => [`profiles-${tab}`, paths.profiles(projectId, tab)]),
  ["agent", paths.agent({ projectId, name: "frontend-developer" })],
  ["project-mcp", paths.settings("mcp", projectId)],
  ["loops", paths.loops],
  ["loop-constants", paths.constants],
  ["loop-import", paths.loops, pressing("Import")],
  ["loop-run", paths.loops, pressing("Run Code and docs")],
  ["loop-built-in", paths.loop("implement")],
  ["loop-editor", `${paths.loop("until-done")}?step=build`],
  ["loop-problems", `${paths.loop("until-done")}?step=touched`],
  ["loop-dry-run", paths.loop("code-and-docs", "dry-run")],
  ["spend", paths.spend],
  ...["general", "providers", "runs", "deliveries", "budgets", "prices", "plugins", "workers", "disk", "tokens"].map(
    (section) => [`settings-${section}`, paths.settings(section)],
  ),
  ["new-token", paths.settings("tokens"), pressing("New token")],
  ...["project", "checks"].map((section) => [`project-${section}`, paths.settings(section, projectId)]),
  ["missing", "/nowhere"],
  ["autopilot-new", paths.newAutopilot(projectId)],
  // Last, because they change the scene. Every spec of that project is under way, so no agent is called.
  [
    "autopilot-report",
    paths.newAutopilot(asking.projectId),
    startingAutopilot((page) => page.getByText("Report", { exact: true }).click()),
  ],
  ["autopilot-cancel", paths.newAutopilot(asking.projectId), startingAutopilot(pressing("Cancel…"))],
];

export const tourOf = (scene) => stopsOf(scene).map(([name, path, act]) => ({ name: String(name), path, act }));
