import * as Effect from "effect/Effect";
import type { PullRequestCheck } from "../forges/forge.ts";
import { knownSecrets } from "../secrets/mask.ts";
import { clip } from "../text/clip.ts";
import { failureDigest } from "../verification/failure-digest.ts";
import type { DeliveryContext } from "./context.ts";
import type { Comment, Delivery } from "./delivery.ts";

const MAX_LOGS = 5;

/** Notes each new comment once. Only those of people with write access are kept. */
export const readComments = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { pullRequest, watch } = context.current();
  if (!pullRequest) return;
  const call = context.pulls(pullRequest);
  const fresh = (yield* call((pulls) => pulls.comments(pullRequest.number))).filter(
    ({ id }) => !watch.seenComments.includes(id),
  );
  if (fresh.length === 0) return;
  const writers: string[] = [];
  for (const author of new Set(fresh.map((comment) => comment.author)))
    if (yield* call((pulls) => pulls.canWrite(author))) writers.push(author);
  const trusted = fresh
    .filter(({ author, body }) => writers.includes(author) && body.trim())
    .map(({ id, author, body, path, line }): Comment => {
      const place = { path: path ?? undefined, line: line ?? undefined };
      return { id, author, body: clip(body.trim(), 4000), source: pullRequest.forge, ...place };
    });
  const isNew = (now: Delivery) => (comment: Comment) => !now.watch.seenComments.includes(comment.id ?? "");
  yield* context.change((now) => ({
    ...now,
    watch: {
      ...now.watch,
      seenComments: [...now.watch.seenComments, ...fresh.map(({ id }) => id)],
      openComments: [...now.watch.openComments, ...trusted.filter(isNew(now))],
    },
  }));
});

function digestOf(log: string) {
  const digest = failureDigest();
  // Runners put the time before every line, where it would hide what the line is.
  for (const line of log.split("\n")) digest.push(line.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /, ""));
  return digest.text();
}

/** Failed checks, each with the failing part of its log. */
export const failuresOf = Effect.fnUntraced(function* (context: DeliveryContext, failed: readonly PullRequestCheck[]) {
  const { pullRequest } = context.current();
  const failures: { name: string; log: string | null }[] = [];
  for (const [index, check] of failed.entries()) {
    const log = pullRequest && index < MAX_LOGS ? yield* context.pulls(pullRequest)((pulls) => pulls.log(check)) : null;
    failures.push({ name: check.name, log: log === null ? null : digestOf(knownSecrets(context.env).mask(log)) });
  }
  return failures;
});
