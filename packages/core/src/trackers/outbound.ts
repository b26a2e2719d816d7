import { z } from "zod";
import type { Kind, Posting } from "../connections/kind.ts";
import { post } from "../connections/record.ts";
import type { RailyardEvent } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import type { Spec } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { digest } from "../text/digest.ts";
import { createIssue, isDormant, newLink } from "./create.ts";
import { finalError, linkOf, type Session, type Tracked, tracked } from "./session.ts";
import { owed } from "./merge.ts";
import { reconcile } from "./reconcile.ts";
import { sideOfSpec } from "./sides.ts";
import type { Tracker } from "./tracker.ts";

const KEPT_MARKERS = 50;

/** What a message of the outbox is for. `new` is `create` without being asked, `push` is nothing if the spec has nothing new by then, and `look` always asks. */
const taskSchema = z.object({
  specId: z.int(),
  task: z.enum(["new", "create", "push", "look", "comment"]),
  note: z.object({ body: z.string(), marker: z.string() }).optional(),
});
type Task = z.infer<typeof taskSchema>;

export const laneOf = (specId: number) => `spec ${specId}`;

const posting = (spec: Spec, task: Task["task"], what: string, note?: Task["note"]): Posting => ({
  subject: `#${spec.id} ${what}`,
  lane: laneOf(spec.id),
  data: { specId: spec.id, task, note },
});

/** For what no event tells of. */
export function queue(
  tx: Transaction,
  { ids, clock }: Ports,
  { connection, projectId }: Tracked,
  spec: Spec,
  task: Task["task"],
) {
  const about = { id: 0, type: "tracker.asked", at: clock.now(), projectId, runId: null, data: {} };
  post(tx, ids, connection.id, about, posting(spec, task, spec.title), about.at);
}

function createsAt(reader: Reader, { connection, createsIssues }: Tracked, at: string) {
  const sync = reader.syncs.get(connection.id);
  const since = sync ? sync.createsSince : connection.createdAt;
  return createsIssues && since !== null && at >= since;
}

/** Anyone who sees the issue reads these, so they quote nothing of a run's output. */
function newsIn(reader: Reader, { id, type, runId, data }: RailyardEvent) {
  if (type === "run.updated" && runId && data.status === "failed" && data.purpose === "work" && !data.parentId) {
    const why = String(data.reason).replaceAll("_", " ");
    const body = `Railyard's run failed: ${why}. \`railyard diagnose ${runId}\` says what to do next.`;
    return { specIds: reader.runs.get(runId)?.specIds ?? [], what: "failed run", body, about: [runId, id] };
  }
  const isOpened = type === "delivery.updated" && data.from && ["pr_draft", "pr_ready"].includes(String(data.decision));
  const delivery = isOpened ? reader.deliveries.get(String(data.deliveryId)) : undefined;
  const { pullRequest, head } = delivery ?? {};
  if (!pullRequest) return undefined;
  const body = `Railyard has put this work in a pull request: <${pullRequest.url}>`;
  return { specIds: head?.specIds ?? [], what: "pull request", body, about: [pullRequest.url] };
}

function wants(reader: Reader, to: Tracked, event: RailyardEvent): Posting[] {
  if (event.type === "spec.created" || event.type === "spec.updated") {
    const spec = reader.specs.get(to.projectId, Number(event.data.specId));
    if (!spec) return [];
    const link = linkOf(reader, to, spec.id);
    if (!link)
      return event.type === "spec.created" && createsAt(reader, to, event.at) ? [posting(spec, "new", spec.title)] : [];
    // The spec is sent as it is then, so its latest event speaks for the others.
    if (spec.updatedAt > event.at || link.isGone || isDormant(to, link, spec)) return [];
    return !link.issue || owed(link, sideOfSpec(spec)).isAny ? [posting(spec, "push", spec.title)] : [];
  }
  const news = newsIn(reader, event);
  if (!news) return [];
  const note = { body: news.body, marker: `railyard_${digest(news.about).slice(0, 12)}` };
  return news.specIds.flatMap((specId) => {
    const [spec, link] = [reader.specs.get(to.projectId, specId), linkOf(reader, to, specId)];
    const isDue =
      spec && (link ? !link.isGone && !link.told.includes(note.marker) : createsAt(reader, to, spec.createdAt));
    return isDue ? posting(spec, "comment", `comment on its ${news.what}`, note) : [];
  });
}

async function comment(session: Session, specId: number, note: NonNullable<Task["note"]>) {
  const { tracker, context, ports } = session;
  const { issue, told = [], isGone } = linkOf(ports.store.read, session, specId) ?? {};
  if (!issue) throw finalError("Its issue has not been created.");
  if (isGone || told.includes(note.marker)) return [];
  const isThere = await tracker.hasComment(issue, note.marker, context);
  if (!isThere) await tracker.comment(issue, note, context);
  ports.store.write((tx) => {
    const link = linkOf(tx, session, specId);
    if (link) tx.links.put({ ...link, told: [...link.told, note.marker].slice(-KEPT_MARKERS) });
  });
  return [isThere ? `${issue.key} has it already.` : `Commented on ${issue.key}.`];
}

/** Once a spec and its issue agree, what was set aside has nothing left to do, but for a comment or a new issue. */
function settleParked(tx: Transaction, { connection, ports }: Session, specId: number) {
  const settled = { at: ports.clock.now(), ok: true, message: "A later message has settled it." };
  for (const parcel of tx.outbox.latest(connection.id, { lane: laneOf(specId), state: "parked", limit: 100 }))
    if (parcel.event.data.task !== "comment" && parcel.event.data.task !== "create")
      tx.outbox.put({ ...parcel, state: "sent", tries: [...parcel.tries, settled] });
}

async function send(session: Session, { specId, task, note }: Task) {
  const { read } = session.ports.store;
  const spec = () => read.specs.get(session.projectId, specId);
  const link = () => linkOf(read, session, specId);
  const said: string[] = [];
  const first = spec();
  if (!first) return said;
  if (!link() && (task === "new" || task === "create"))
    session.ports.store.write((tx) => tx.links.put(newLink(session, specId, sideOfSpec(first), null)));
  const before = link();
  if (!before) return ["It has no issue."];
  if (task !== "create" && isDormant(session, before, first))
    return [first.status === "draft" ? "It is a draft, and gets its issue once it is ready." : "It gets no issue."];
  if (!before.issue || (before.isGone && task === "create")) said.push(await createIssue(session, first));
  const [now, after] = [spec(), link()];
  if (note) return [...said, ...(await comment(session, specId, note))];
  const isDue = now && after && (task === "look" || (!after.isGone && owed(after, sideOfSpec(now)).isAny));
  if (!isDue || !after.issue) return said;
  said.push(...(await reconcile(session, specId, after.issue)));
  session.ports.store.write((tx) => settleParked(tx, session, specId));
  return said;
}

export const trackerKind = (ports: Ports, tracker: Tracker): Kind => ({
  role: "tracker",
  connector: tracker,
  isOnePerProject: true,
  wants: (event, connection, config) => wants(ports.store.read, tracked(tracker, connection, config), event),
  mayDrop: ({ data }) => data.task === "comment",
  async send({ event }, connection, context) {
    const session = { ...tracked(tracker, connection, context.config), ports, context };
    return (await send(session, taskSchema.parse(event.data))).join(" ") || "Nothing differed.";
  },
});
