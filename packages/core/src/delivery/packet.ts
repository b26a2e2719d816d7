import * as Effect from "effect/Effect";
import { receiptIn } from "../joint/receipt.ts";
import { promised } from "../operations/use-case.ts";
import { knownMicroUsd, totalCost } from "../pricing/cost.ts";
import { latestFact, standingReview } from "../runs/attempt.ts";
import { criteriaFor } from "../runs/brief.ts";
import { callsWithParts } from "../runs/family.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { paragraphs } from "../text/markdown.ts";
import { summarize } from "../verification/command.ts";
import { latestOfWork } from "../verification/receipt.ts";
import { isTestFile } from "../weakening/files.ts";
import { cautionsFor, driftWarnings } from "./cautions.ts";
import type { DeliveryContext } from "./context.ts";
import { standingWarnings } from "./findings.ts";
import type { Packet } from "./packet-schema.ts";
import { receiptToPublish } from "./publish-receipt.ts";
import { lineageRuns } from "./record.ts";
import { describeVerbs } from "./verbs.ts";
import { viewDelivery } from "./view.ts";

const MAX_CAUTIONS = 3;
const MAX_FINDINGS = 4;
const MAX_QUOTE_CHARACTERS = 4000;

/** What one run was asked, and what its agents said. */
function accountOf(reader: Reader, run: Run) {
  const frozen = reader.runs.frozen(run.id);
  const attempts = reader.attempts.of(run.id);
  const review = standingReview(attempts);
  const criteria = criteriaFor(frozen).map((criterion) => {
    const entry = review?.acceptance.find(({ criterionId }) => criterionId === criterion.id);
    return { ...criterion, status: entry?.status ?? ("unreviewed" as const), evidence: entry?.evidence ?? null };
  });
  return {
    run,
    generation: reader.deliveries.get(run.deliveryId)?.generation ?? 1,
    specs: frozen.specs,
    review,
    criteria,
    plan: latestFact(attempts, "plan")?.summary,
    report: clip(paragraphs(...attempts.map(({ result }) => result?.facts?.report)), MAX_QUOTE_CHARACTERS),
    examination: latestFact(attempts, "examination"),
    calls: callsWithParts(reader, run),
  };
}

type Account = ReturnType<typeof accountOf>;

function variantOf({ decision, head, implementationOutcome, generation }: Packet["delivery"]): Packet["variant"] {
  if (decision === "no_changes" || decision === "completed") return "no-changes";
  if (!head) return "failed";
  return implementationOutcome === "partially_succeeded" || (implementationOutcome === "failed" && generation > 1)
    ? "partial"
    : "success";
}

/** Everything needed to judge a delivery, from the store and from git. No model takes part. */
export const composePacket = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, ports } = context;
  const reader = ports.store.read;
  const delivery = context.current();
  const { head, baseCommit } = delivery;
  const accounts = lineageRuns(reader, delivery)
    .filter(({ purpose }) => purpose === "work")
    .map((run) => accountOf(reader, run));
  const succeeded = accounts.filter(({ run }) => run.status === "succeeded");
  // What a failed revision's agents said is about code that is not delivered.
  const telling = head ? succeeded : accounts;

  const files = head ? yield* promised(() => history.stat(baseCommit, head.commit)) : [];
  const commits = head ? yield* promised(() => history.commits(baseCommit, head.commit)) : [];
  const touched = new Map<Account, string[]>();
  for (const account of succeeded.filter(({ run }) => run.loop !== "update" && run.commit !== null)) {
    const stats = yield* promised(() => history.stat(account.run.baseCommit, account.run.commit ?? ""));
    touched.set(
      account,
      stats.map(({ path }) => path),
    );
  }
  const pathsOf = (some: Account[]) => [...new Set(some.flatMap((account) => touched.get(account) ?? []))];

  const originals = accounts.filter(({ generation }) => generation === 1);
  const specs = originals.flatMap((original) =>
    original.specs.map(({ id, title, labels, description }) => {
      const own = telling.filter(({ run }) => run.specIds.includes(id) && run.loop !== "update");
      // Each criterion as the latest run that knew it left it.
      const criteria = (own.length > 0 ? own : [original])
        .flatMap((account) => account.criteria.filter(({ specId }) => specId === id))
        .map(({ specId: _specId, ...criterion }) => ({ ...criterion, id: criterion.id.replace(`${id}.AC`, "AC") }));
      return {
        id,
        title,
        labels,
        description,
        delivered: head?.specIds.includes(id) ?? false,
        plan: original.plan ?? null,
        report: paragraphs(...own.map(({ report }) => report)) || null,
        testFiles: pathsOf(own).filter(isTestFile),
        criteria: [...new Map(criteria.map((criterion) => [criterion.id, criterion])).values()],
      };
    }),
  );
  const requests = telling.flatMap(({ criteria, generation }) =>
    criteria
      .filter(({ specId }) => specId === null)
      .map(({ specId: _specId, ...request }) => ({ ...request, generation })),
  );

  const reviewed = telling.filter(({ review }) => review);
  const review = reviewed
    .filter(({ generation }) => generation === reviewed.at(-1)?.generation)
    .flatMap((account) => account.review ?? [])
    .toSorted((a, b) => a.score - b.score)[0];
  const witness = head ? reader.runs.get(head.runId) : accounts.at(-1)?.run;
  const whole = witness && head?.proof !== "pending" ? latestOfWork(reader.receipts.of(witness.id)) : undefined;
  const receipt = whole && witness && receiptIn(whole, witness, delivery.repositoryId);
  const paths = files.map(({ path }) => path);
  const revisions = accounts.filter(({ run }) => run.loop === "revision");
  const spent = (some: Account[]) => knownMicroUsd(some.flatMap(({ calls }) => calls));

  const fromRuns = standingWarnings(telling.map(({ run }) => run)).filter(({ code }) => code !== "unverified");
  const cautions = cautionsFor({
    warnings: fromRuns,
    proof: head?.proof,
    failedChecks: delivery.pullRequest?.failedChecks ?? [],
    failedRuns: accounts
      .filter(({ run }) => head && run.deliveryId === delivery.id && hasEnded(run) && run.status !== "succeeded")
      .map(
        ({ run }) =>
          `${run.loop === "revision" || run.loop === "update" ? `the ${run.loop}` : run.title} (${run.problem?.code})`,
      ),
    score: review?.score,
    exceptions: [...specs.flatMap(({ criteria }) => criteria), ...requests]
      .filter(({ status }) => status !== "met" && status !== "unreviewed")
      .map(({ id }) => id),
    paths,
  });
  const drift = driftWarnings({
    revisions: revisions.length,
    originalMicroUsd: spent(originals),
    revisionMicroUsd: spent(revisions),
    originalPaths: pathsOf(originals),
    revisionPaths: pathsOf(revisions),
  });
  const view = viewDelivery(reader, delivery);

  return {
    delivery: view,
    variant: variantOf(view),
    loop: originals[0]?.run.loop ?? "",
    specs,
    requests,
    proof: {
      "app-verified": {
        commit: head?.commit ?? null,
        tree: head?.proof === "verified" ? (receipt?.tree ?? null) : null,
        commits,
        files,
        linesAdded: files.reduce((sum, { added }) => sum + (added ?? 0), 0),
        linesRemoved: files.reduce((sum, { removed }) => sum + (removed ?? 0), 0),
        testFiles: paths.filter(isTestFile),
        checks: receipt?.checks.map(summarize) ?? [],
        examination: head ? (succeeded.at(-1)?.examination ?? null) : null,
        receipt: receiptToPublish(reader, delivery),
      },
      "ai-reported": {
        summary: telling.findLast(({ report }) => report)?.report ?? null,
        review: review ? clip(review.summary, MAX_QUOTE_CHARACTERS) : null,
        findings: (review?.issues ?? [])
          .slice(0, MAX_FINDINGS)
          .map(({ file, problem }) => (file ? `${file}: ${problem}` : problem)),
      },
      "reviewer-score": review ? { score: review.score, aspects: review.aspects } : null,
    },
    cautions: cautions.slice(0, MAX_CAUTIONS),
    warnings: [
      ...new Map(
        [
          ...cautions.slice(MAX_CAUTIONS),
          ...drift,
          ...fromRuns.filter((one) => !cautions.includes(one)),
          ...delivery.warnings,
        ].map((one) => [one.message, one]),
      ).values(),
    ],
    cost: totalCost(accounts.flatMap(({ calls }) => calls)),
    verbs: yield* describeVerbs(context),
  } satisfies Packet;
});
