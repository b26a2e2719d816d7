import * as Effect from "effect/Effect";
import { type RailyardError, refuse } from "../errors.ts";
import { sameRepository } from "../forges/address.ts";
import { locateForge } from "../forges/locate.ts";
import { forLinked } from "../joint/links.ts";
import { seenFrom } from "../joint/shares.ts";
import { promised, rule } from "../operations/use-case.ts";
import { heldSecretsSchema } from "../secrets/finding.ts";
import { listSome } from "../text/clip.ts";
import { withKeys } from "../trackers/keys.ts";
import type { DeliveryContext } from "./context.ts";
import { isTerminal } from "./delivery.ts";
import { mayGoOnAlone, proofOf, weakensAnew } from "./findings.ts";
import { pullRequestTitle, withSuffixes, withoutSpec } from "./names.ts";
import { cancelAutoMerge, observe } from "./observe.ts";
import { composePacket } from "./packet.ts";
import { prePushApart } from "./pre-push.ts";
import { prove } from "./proof.ts";
import { publishReceipt } from "./publish-receipt.ts";
import { pullRequestBody, withFreshProof } from "./pull-request-body.ts";
import { recordOf } from "./pull-request.ts";
import { lineageRuns, refuseOrphaned, targetOf, withWarning } from "./record.ts";
import { refuseSecrets, withoutSecrets } from "./secret-guard.ts";
import { settingsFor } from "./settings.ts";
import { isReplaced, moveOnto } from "./stack.ts";

const locate = (context: DeliveryContext) =>
  locateForge(context.ports, context.history, settingsFor(context.ports.store.read, context.current()), context.env);

type Place = NonNullable<NonNullable<Effect.Success<ReturnType<typeof locate>>>["place"]>;

const pushHead = Effect.fnUntraced(function* (
  context: DeliveryContext,
  name: string,
  branch: string,
  tip: string | null,
) {
  const { commit, runId } = yield* context.head;
  yield* refuseSecrets(context);
  const isOutdated =
    tip !== null &&
    (yield* isReplaced(context, tip)) &&
    !(yield* promised(() => context.history.contains(commit, tip)));

  const run = context.ports.store.read.runs.get(runId);
  const worktree = run?.worker === null ? seenFrom(run, context.repository.id).worktree : null;
  yield* promised(async (signal) => {
    const request = { remote: name, branch, commit, signal };
    const hookHasRun = await prePushApart(context, runId, request);
    await context.history.push({ ...request, worktree, hookHasRun, replaces: isOutdated ? tip : null });
  });
  yield* publishReceipt(context, name);
  return yield* context.change((delivery) => ({ ...delivery, remote: { name, branch, commit } }));
});

/** Whether a commit lies between the base and the head. */
const isPartOfWork = ({ history, current }: DeliveryContext, commit: string) =>
  promised(async () => {
    const { head, baseCommit } = current();
    return (
      head !== null && (await history.contains(head.commit, commit)) && !(await history.contains(baseCommit, commit))
    );
  });

/** Pushes work that has no pull request yet. It looks first, and takes another name rather than someone else's branch. */
const pushFresh = Effect.fnUntraced(function* (context: DeliveryContext, name: string) {
  const { history } = context;
  const { remote } = context.current();
  const { commit } = yield* context.head;
  for (const branch of withSuffixes(remote.branch)) {
    const tip = yield* promised((signal) => history.fetch(name, branch, signal));
    if (tip !== null && (yield* promised(() => history.contains(tip, commit))))
      return yield* context.change((delivery) => ({ ...delivery, remote: { name, branch, commit } }));
    if (tip === null || (yield* isPartOfWork(context, tip)) || (yield* isReplaced(context, tip)))
      return yield* pushHead(context, name, branch, tip);
    if (remote.commit !== null) break;
  }
  return yield* Effect.fail(
    refuse("push_rejected", `${remote.branch} on ${name} holds other work. Merge that in, or delete the branch there.`),
  );
});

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
  const place = !pullRequest && remote.commit !== null ? (yield* locate(context))?.place : undefined;
  if (place) yield* adopt(context, place).pipe(Effect.catch(() => Effect.void));
});

/** A push must not publish commits that the work merely started from, and that its diff does not show. */
const refuseUnpushedBase = Effect.fnUntraced(function* (context: DeliveryContext, remote: string, branch: string) {
  const { history } = context;
  const { id, baseCommit, stackedOnId } = context.current();
  const tip = yield* promised((signal) => history.fetch(remote, branch, signal));
  if (tip === null || (yield* promised(() => history.contains(tip, baseCommit)))) return;
  const remedy =
    stackedOnId === null
      ? `Push ${branch} first.`
      : `If the work below was squashed or replayed, run \`railyard update ${id}\`. If not, push that first.`;
  yield* Effect.fail(
    refuse(
      "push_rejected",
      `The work rests on commits that ${branch} on ${remote} lacks, and would publish them. ${remedy}`,
    ),
  );
});

const openPullRequest = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { ports, history, frozen } = context;
  const located = yield* locate(context);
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

/** Brings the proof in the body up to date, and leaves what people have written around it. */
const refreshBody = Effect.fnUntraced(function* (context: DeliveryContext, body: string) {
  const { pullRequest } = context.current();
  const fresh = withFreshProof(body, withoutSecrets(context, yield* composePacket(context)));
  if (!pullRequest || fresh === body) return;
  const warn = ({ message }: RailyardError) =>
    context.change((delivery) => withWarning(delivery, { code: "body_not_updated", message }));
  yield* context
    .pulls(pullRequest)((pulls) => pulls.setBody(pullRequest.number, fresh))
    .pipe(Effect.catch(warn));
});

/** Follows the push of a stack's update. */
const retarget = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { head } = context.current();
  const onto = head && context.ports.store.read.runs.frozen(head.runId).merge?.onto;
  if (onto) yield* moveOnto(context, onto);
});

/** Gets the head onto a pull request, looking before each step, so that it is safe to repeat after a failure or a crash. */
const getOntoForge = Effect.fnUntraced(function* (context: DeliveryContext) {
  if (!context.current().pullRequest) yield* openPullRequest(context);
  const pr = yield* observe(context);
  const { id, remote, head, failure, decision } = context.current();
  if (!pr || isTerminal(decision) || pr.state !== "open" || failure?.blocked) return;
  if (remote.commit === head?.commit) return yield* retarget(context);
  if (
    !mayGoOnAlone(head, lineageRuns(context.ports.store.read, context.current())) &&
    (yield* cancelAutoMerge(context))
  ) {
    const message = `The new commit needs a person, so the merge was called off. Read \`railyard review ${id}\`.`;
    yield* context.change((delivery) => withWarning(delivery, { code: "auto_merge_cancelled", message }));
  }
  yield* pushHead(context, remote.name ?? "origin", remote.branch, remote.commit);
  yield* retarget(context);
  yield* observe(context);
  yield* refreshBody(context, pr.body);
});

/** The pull requests of work in several repositories name each other, and the trees that passed together. */
const link = Effect.fnUntraced(function* (context: DeliveryContext) {
  const refresh = Effect.fnUntraced(function* (part: DeliveryContext) {
    const { pullRequest } = part.current();
    if (!pullRequest) return;
    yield* part
      .pulls(pullRequest)((pulls) => pulls.get(pullRequest.number))
      .pipe(
        Effect.flatMap(({ body }) => refreshBody(part, body)),
        Effect.catch(({ message }) => part.change((now) => withWarning(now, { code: "body_not_updated", message }))),
      );
  });
  const { jointRootIds, head, remote } = context.current();
  if (jointRootIds.length === 0) return;
  // A commit that was there already has a new receipt, if another repository's has changed.
  if (remote.name !== null && remote.commit === head?.commit) yield* publishReceipt(context, remote.name);
  yield* refresh(context);
  yield* forLinked(context, refresh);
});

/** A failure is a state, `pr_failed`, which names the cause. */
export const createPullRequest = (context: DeliveryContext) =>
  getOntoForge(context).pipe(
    Effect.andThen(link(context)),
    Effect.catch(({ code, message, details }) =>
      context.change((delivery) =>
        isTerminal(delivery.decision)
          ? delivery
          : {
              ...delivery,
              decision: "pr_failed",
              failure: {
                code,
                message: withoutSecrets(context, message),
                blocked: false,
                secrets: heldSecretsSchema.safeParse(details.secrets).data,
              },
            },
      ),
    ),
    Effect.asVoid,
  );

/** The push that follows a run. Anyone may have set the pull request to merge by itself, so weaker tests wait for a person. */
export const deliver = Effect.fnUntraced(function* (context: DeliveryContext) {
  const delivery = context.current();
  if (!weakensAnew(delivery, lineageRuns(context.ports.store.read, delivery))) return yield* createPullRequest(context);
  const message = `It was not pushed, because the checks may prove less than they did. Read \`railyard review ${delivery.id}\` first.`;
  const failure = { code: "tests_weakened", message, blocked: false };
  return yield* context.change((now) => ({ ...now, decision: "pr_failed", failure })).pipe(Effect.asVoid);
});

/** Merges what others pushed into the head, verifies the result, and pushes that. No agent takes part. */
export const recoverDiverged = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, frozen } = context;
  yield* observe(context);
  const { id, failure, remote, baseCommit } = context.current();
  const head = yield* context.head;
  const theirs = remote.commit;
  if (failure?.code !== "branch_diverged" || theirs === null) return yield* createPullRequest(context);

  const stuck = (cause: string) =>
    Effect.fail(refuse("merge_failed", `${cause} Have an agent resolve it with \`railyard update ${id}\`.`));
  const { tree, conflicts } = yield* promised(() => history.merge(head.commit, theirs));
  if (conflicts.length > 0)
    return yield* stuck(`What others pushed conflicts with this work in ${listSome(conflicts)}.`);
  const message = `Merge what was pushed to ${remote.branch}\n`;
  const signingTimeoutMs = frozen.settings.signingTimeoutMinutes * 60_000;
  const commit = yield* promised(() =>
    history.commit({ tree, parents: [head.commit, theirs], message, signingTimeoutMs }),
  );
  const run = yield* prove(context, commit, baseCommit, `Verify the merge with ${remote.branch}`);
  if (run && run.status !== "succeeded")
    return yield* stuck(`Merged with what others pushed, it does not pass. ${run.problem?.message}\n`);
  yield* promised(() => history.pin(`${id}/${commit.slice(0, 12)}`, commit));
  yield* context.change((delivery) => ({
    ...delivery,
    failure: null,
    head: { ...head, commit, runId: run?.id ?? head.runId, proof: run ? proofOf(run) : "unverified" },
  }));
  return yield* createPullRequest(context);
});
