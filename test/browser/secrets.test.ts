import { expect, it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { githubToken } from "../support/credentials.ts";
import { web } from "../support/web.ts";

it("shows why a push is held, and pushes on a person's word", async () => {
  const { box, repo, server, api, page, you, run, projectId } = await web();
  repo.sh(`git clone -q --bare . ../remote.git; git remote add origin ${box.file("remote.git")}`);
  const { deliveryId, branch, commit } = await run({ agent: `echo ${githubToken()} >config.js` });
  await api.decideDelivery({ projectId, prDeliveryId: deliveryId, action: "create-pr", expectedDecision: "on_review" });

  await page.goto(new URL(paths.delivery({ projectId, deliveryId }), server.url).href);
  await you.sees(/Nothing was pushed.*a GitHub token at config\.js:1/);
  await you.button("Push anyway").click();
  await you.dialog().sees("Publishes 1 likely credential");
  await you.dialog().button("Push anyway").click();
  await you.sees(/A person allowed a push/);
  await you.sees(/is pushed to origin/);
  expect(box.at(box.file("remote.git")).git("rev-parse", branch)).toBe(commit);
});
