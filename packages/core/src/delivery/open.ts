import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { sameRepository } from "../forges/address.ts";
import { promised, rule } from "../operations/use-case.ts";
import { withKeys } from "../trackers/keys.ts";
import type { DeliveryContext } from "./context.ts";
import { pullRequestTitle, withoutSpec } from "./names.ts";
import { composePacket } from "./packet.ts";
import { pullRequestBody } from "./pull-request-body.ts";
import { recordOf } from "./pull-request.ts";
import { isPartOfWork, pushFresh, refuseUnpushedBase } from "./push.ts";
import { withoutSecrets } from "./secret-guard.ts";
import { refuseOrphaned, targetOf } from "./stack.ts";

type Place = NonNullable<NonNullable<Effect.Success<ReturnType<DeliveryContext["locate"]>>>["place"]>;

/** Takes over the pull request that the pushed branch already has, however that came about. */
const adopt = Effect.fnUntraced(function* (context: DeliveryContext, place: Place) {
  const { remote } = context.current();
  const found = yield* context.pulls(place)((pulls) => pulls.find(remote.branch));
  const ours = found.filter((pr) => sameRepository(pr.headRepository, place.headPath));
  // An ended one counts only if it held this work, and is not an old one whose branch had the same name.
  const ended = yield* Effect.filter(ours, ({ headCommit }) =>
    headCommit === remote.commit ? Effect.succeed(true) : isPartOfWork(context, headCommit),
  );
  const pr = ours.find(({ state }) => state === "open") ?? ended[0];
  if (pr) yield* context.change((delivery) => ({ ...delivery, pullRequest: recordOf(place, pr) }));
  return pr !== undefined;
});

/** A creation that seemed to fail may have gone through. */
export const adoptStray = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { pullRequest, remote } = context.current();
  const place = !pullRequest && remote.commit !== null ? (yield* context.locate())?.place : undefined;
  if (place) yield* adopt(context, place).pipe(Effect.catch(() => Effect.void));
});

export const openPullRequest = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { ports, history, frozen } = context;
  const located = yield* context.locate();
  if (!located)
    return yield* Effect.fail(refuse("no_remote", "The repository has no remote. Add one, or merge the work locally."));
  yield* rule(() => refuseOrphaned(ports.store.read, context.current()));
  const target = targetOf(ports.store.read, context.current());
  if (target.waitsFor && !target.waitsFor.remote.commit)
    return yield* Effect.fail(
      refuse(
        "push_rejected",
        `This is stacked on ${target.waitsFor.id}, which is not pushed. Open that pull request first.`,
      ),
    );
  yield* refuseUnpushedBase(context, located.baseRemote, target.branch);
  yield* pushFresh(context, located.pushRemote);
  const { place } = located;
  const { remote, baseCommit } = context.current();
  if (!place)
    return yield* Effect.fail(
      refuse(
        "no_forge",
        `${remote.branch} is pushed to ${located.pushRemote}, but no forge is known for ${located.host ?? "a folder"}. Open the ` +
          `pull request there yourself${located.remedy && `, or make the forge known and take create-pr`}. ${located.remedy}`.trim(),
      ),
    );

  if (yield* adopt(context, place)) return;
  const packet = withoutSecrets(context, yield* composePacket(context));
  const template = yield* promised(() => history.pullRequestTemplate(baseCommit));
  const naming = { template: frozen.settings.titleTemplate, conventional: frozen.conventional };
  const pr = yield* context.pulls(place)((pulls) =>
    pulls.create({
      head: { host: place.repository.host, path: place.headPath },
      headBranch: remote.branch,
      baseBranch: target.branch,
      title: pullRequestTitle(
        packet.specs.length > 0
          ? withKeys(
              context.ports.store.read,
              context.project.id,
              packet.specs.filter(({ delivered }) => delivered),
            )
          : [withoutSpec(packet.delivery.title)],
        naming,
      ),
      body: pullRequestBody(packet, template),
    }),
  );
  yield* context.change((delivery) => ({ ...delivery, pullRequest: recordOf(place, pr) }));
});
