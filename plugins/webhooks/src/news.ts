import type { ConnectionContext, RailyardEvent } from "railyard/plugin";

type Railyard = ConnectionContext<unknown>["railyard"];

export interface News {
  type: string;
  timestamp: string;
  project: { id: string; name: string } | null;
  /** One sentence, for people. */
  summary: string;
  data: Record<string, unknown> & { message?: string | null; next?: string | null; prUrl?: string | null };
}

const WORDS: Record<string, string> = {
  "run.succeeded": "has succeeded",
  "run.failed": "has failed",
  "run.cancelled": "was cancelled",
  "run.waiting": "is waiting",
  "delivery.on_review": "is ready for review",
  "delivery.no_changes": "changed nothing",
  "delivery.pr_draft": "has a draft pull request",
  "delivery.pr_ready": "has a pull request that is ready",
  "delivery.pr_failed": "could not get its pull request",
  "delivery.pr_closed": "had its pull request closed",
  "delivery.merged": "is merged",
  "delivery.completed": "is completed",
  "delivery.discarded": "was discarded",
};

function sentence(type: string, { specIds, title }: { specIds: number[]; title: string }, isUnverified: boolean) {
  const numbers = specIds.map((id) => `#${id} `).join("");
  return `${numbers}"${title}" ${WORDS[type]}${isUnverified ? ", and is not verified" : ""}.`;
}

/** The status is the event's. Words about it are left out once the run has moved on, since they would be about that. */
async function ofRun(type: string, { runId, data: { status, reason } }: RailyardEvent, railyard: Railyard) {
  const run = await railyard.findRun({ runId: runId ?? "" });
  const { deliveryId, specIds, title, provider, branch, commit, verifiedTree, cost, warnings } = run;
  const { message = null, next = null } = run.status === status && run.reason === reason ? run : {};
  const facts = { runId, deliveryId, specIds, title, provider, branch, commit, verifiedTree, cost, warnings };
  return {
    summary: sentence(type, run, status === "succeeded" && (verifiedTree === null || run.overridden)),
    data: { ...facts, status, reason, message, next },
  };
}

async function ofDelivery(type: string, { data: { deliveryId, decision, from } }: RailyardEvent, railyard: Railyard) {
  const delivery = await railyard.findDelivery({ deliveryId: String(deliveryId) });
  const { specIds, title, repositoryName: repository, baseBranch, prUrl, head } = delivery;
  const { failure = null, next = null } = delivery.decision === decision ? delivery : {};
  const { branch = null, commit = null, proof = null } = head ?? {};
  const facts = { deliveryId, specIds, title, repository, baseBranch, branch, commit, proof, prUrl };
  return {
    summary: sentence(type, delivery, head !== null && proof !== "verified"),
    data: { ...facts, decision, from, message: failure?.message ?? null, next },
  };
}

export async function newsOf(type: string, event: RailyardEvent, railyard: Railyard): Promise<News> {
  const { projectId, at: timestamp } = event;
  const project = projectId === null ? null : { id: projectId, name: (await railyard.getProject({ projectId })).name };
  const { message, ...budget } = event.data;
  const told = type.startsWith("run.")
    ? await ofRun(type, event, railyard)
    : type.startsWith("delivery.")
      ? await ofDelivery(type, event, railyard)
      : { summary: String(message), data: budget };
  return { type, timestamp, project, ...told };
}
