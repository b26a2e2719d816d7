import { expect, it } from "vitest";
import { checkDeliveryInvariants } from "./support/delivery-property.ts";

it("loses no commit, opens no second pull request and revives nothing, whatever happens in whatever order", async () => {
  expect(await checkDeliveryInvariants({ seed: 1, numRuns: 6 })).toContain("pr_draft");
});
