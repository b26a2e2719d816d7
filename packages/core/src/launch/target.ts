import * as Effect from "effect/Effect";
import { recordOf } from "../delivery/pull-request.ts";
import { refuse } from "../errors.ts";
import { sameRepository } from "../forges/address.ts";
import { forgeClient, type ForgePorts, locateForge } from "../forges/locate.ts";
import { promised } from "../operations/use-case.ts";
import type { History } from "../projects/history.ts";
import type { Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";

/** An open pull request that a launch is to add commits to. */
export const findTarget = Effect.fnUntraced(function* (
  ports: ForgePorts,
  history: History,
  settings: Settings,
  env: Variables,
  number: number,
) {
  const located = yield* locateForge(ports, history, settings, env);
  const place = located?.place;
  if (!located || !place)
    return yield* Effect.fail(
      refuse(
        "target_pr_invalid",
        `No forge is known for this repository's remote. ${located?.remedy || "Launch without a target."}`,
      ),
    );
  const pr = yield* forgeClient(
    ports,
    place,
    env,
  )((pulls) => pulls.get(number)).pipe(
    Effect.mapError((error) =>
      error.details.notFound
        ? refuse("target_pr_not_found", `${place.repository.path} has no pull request ${number}. Check the number.`)
        : error,
    ),
  );
  if (pr.state !== "open")
    return yield* Effect.fail(refuse("target_pr_not_open", `${pr.url} is ${pr.state}. Reopen it first.`));

  const ours = [
    { path: place.headPath, name: located.pushRemote },
    { path: place.repository.path, name: located.baseRemote },
  ].find(({ path }) => sameRepository(pr.headRepository, path));
  if (!ours)
    return yield* Effect.fail(
      refuse("target_pr_fork", `${pr.url} comes from someone else's fork. Launch without a target.`),
    );
  const unfetchable = (cause: string) =>
    refuse("target_pr_unfetchable", `${pr.headBranch} cannot be fetched: ${cause}`);
  const commit = yield* promised((signal) => history.fetch(ours.name, pr.headBranch, signal)).pipe(
    Effect.mapError(({ message }) => unfetchable(message)),
  );
  if (commit === null) return yield* Effect.fail(unfetchable(`${ours.name} has no such branch. Push it again.`));
  return {
    commit,
    baseBranch: pr.baseBranch,
    pullRequest: recordOf(place, pr),
    remote: { name: ours.name, branch: pr.headBranch, commit },
  };
});
