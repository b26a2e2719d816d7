import type { PullRequest } from "../forges/forge.ts";
import type { Delivery } from "./delivery.ts";

function checksOf({ checks }: PullRequest) {
  const state = (["failed", "pending", "passed"] as const).find((one) => checks.some((check) => check.state === one));
  return {
    checks: state ?? ("none" as const),
    failedChecks: checks.filter((c) => c.state === "failed").map((c) => c.name),
  };
}

/** What a delivery keeps of its pull request. */
export const recordOf = (
  place: Pick<NonNullable<Delivery["pullRequest"]>, "forge" | "repository">,
  pr: PullRequest,
) => ({
  forge: place.forge,
  repository: place.repository,
  number: pr.number,
  url: pr.url,
  ...checksOf(pr),
});
