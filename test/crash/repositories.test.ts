import { readdirSync } from "node:fs";
import { describe, expect } from "vitest";
import { processesIn } from "../support/claude-stub.ts";
import { hubFor } from "../support/hub.ts";
import { lastOf } from "./journey.ts";
import { testSchedules } from "./schedules.ts";

/** One spec, two repositories, and two pull requests that are both merged. */
const route = {
  work: { developer: "echo hello >repo/hello.txt; echo hello >client/hello.txt" },

  prepare(box) {
    const client = box.repository({ "railyard.yaml": "checks: grep -x hello ../repo/hello.txt\n" }, { name: "client" });
    return { client, otherHub: hubFor(box, client, { home: "acme/client" }) };
  },

  async journey(api, { repo, client }) {
    const { id: projectId } = await api.openProject({ path: repo.path });
    await api.addRepository({ projectId, path: client.path });
    await api.updateSettings({ projectId, changes: { checks: ["check-greeting"], openPullRequest: true } });
    const launch = { projectId, specs: ["Add a greeting"], repositoryIds: ["repo", "client"], loopId: "freestyle" };
    const { runId, repositories } =
      (await api.listRuns({ projectId })).runs[0] ?? (await api.startRuns(launch)).runs[0];
    for (let run; (run = await lastOf(api.watchRun({ projectId, runId }))).status !== "succeeded";) {
      expect(run.message).toMatch(/3 times in a row/);
      await api.resumeRun({ projectId, runId });
    }
    const deliveries = [];
    for (const { deliveryId } of repositories) {
      const quiet = () => lastOf(api.watchDelivery({ projectId, deliveryId }));
      if ((await quiet()).decision === "pr_draft")
        await api.decideDelivery({
          projectId,
          prDeliveryId: deliveryId,
          action: "publish",
          expectedDecision: "pr_draft",
        });
      if ((await quiet()).decision === "pr_ready") await api.mergePullRequest({ projectId, deliveryId });
      deliveries.push(await quiet());
    }
    return { deliveries, run: await api.getRun({ projectId, runId }), ...(await api.listSpecs({ projectId })) };
  },

  judge({ box, repo, client, hub, otherHub, stub }, { deliveries, run, specs }) {
    const expected = ["operation_interrupted", "changed_while_away"];
    expect(
      [run, ...deliveries].flatMap(({ warnings }) => warnings).filter(({ code }) => !expected.includes(code)),
    ).toEqual([]);
    expect(specs).toMatchObject([{ status: "done" }]);
    expect(
      stub.journal().filter(({ what }) => what === "end"),
      "a finished call was repeated",
    ).toHaveLength(1);
    for (const [index, [own, forge, other]] of [
      [repo, hub, otherHub],
      [client, otherHub, hub],
    ].entries()) {
      expect(forge.prs).toMatchObject([{ state: "merged", body: expect.stringContaining(other.prs[0].url) }]);
      expect(forge.remote.treeOf("main")).toBe(own.treeOf(run.repositories[index].commit));
      expect(forge.remote.git("diff", "--name-only", "main~", "main")).toBe("hello.txt");
      expect(own.git("branch", "--format=%(refname:short)")).toBe("main");
      expect(own.git("worktree", "list").split("\n")).toHaveLength(1);
    }
    expect(readdirSync(box.file("data/worktrees"))).toEqual([]);
    expect(processesIn(box.root)).toEqual([]);
  },
};

describe("two repositories, in simulation", () => {
  testSchedules(route, { full: 1000, usual: 5 });
});
