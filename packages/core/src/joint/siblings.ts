import { type Delivery, isTerminal, type Move } from "../delivery/delivery.ts";
import { refuseLeased } from "../delivery/table.ts";
import { refuse } from "../errors.ts";
import type { Reader } from "../storage/store.ts";

/** The latest generation of the work in each repository, this one's among them. None for work in one repository. */
export const partsOf = (reader: Reader, { jointRootIds }: Pick<Delivery, "jointRootIds">) =>
  jointRootIds.flatMap((rootId) => reader.deliveries.lineage(rootId).at(-1) ?? []);

export const siblingsOf = (reader: Reader, delivery: Delivery) =>
  partsOf(reader, delivery).filter(({ rootId }) => rootId !== delivery.rootId);

export const openSiblings = (reader: Reader, delivery: Delivery) =>
  siblingsOf(reader, delivery).filter(({ decision }) => !isTerminal(decision));

export const isAccepted = ({ decision }: Pick<Delivery, "decision">) =>
  decision === "merged" || decision === "completed";

export const repositoryNameOf = (reader: Reader, { projectId, repositoryId }: Delivery) =>
  reader.projects.get(projectId)?.repositories.find(({ id }) => id === repositoryId)?.name ?? repositoryId;

const LETTING_GO: Move[] = ["discard", "dismiss"];
const PUTTING_FORWARD: Move[] = ["publish", "merge-pr", "merge-local"];
const ACCEPTING: Move[] = [...PUTTING_FORWARD, "create-pr", "acknowledge-no-changes"];

export const letsGo = (move: Move) => LETTING_GO.includes(move);

const nameIn = (reader: Reader, delivery: Delivery) => `${repositoryNameOf(reader, delivery)} (${delivery.id})`;
const isDiscarded = ({ decision }: Delivery) => decision === "discarded";

/** With another part discarded too, which the forge can bring about, the rest could go neither forward nor away. */
export function refuseIntegrated(reader: Reader, delivery: Delivery) {
  const siblings = siblingsOf(reader, delivery);
  const accepted = siblings.find(isAccepted);
  return accepted && !siblings.some(isDiscarded)
    ? refuse(
        "partial_delivery_already_integrated",
        `This work has been accepted in ${nameIn(reader, accepted)}, so the rest cannot be thrown away. Accept it too, or change it with \`railyard revise ${delivery.id} "…"\`.`,
      )
    : undefined;
}

/** What the other repositories' deliveries forbid, although the table allows it. */
export function refuseForSiblings(reader: Reader, delivery: Delivery, move: Move) {
  const siblings = siblingsOf(reader, delivery);
  const named = (one: Delivery) => nameIn(reader, one);
  if (letsGo(move)) return refuseIntegrated(reader, delivery) ?? siblings.map(refuseLeased).find(Boolean);
  const discarded = siblings.find(isDiscarded);
  if (ACCEPTING.includes(move) && discarded)
    return refuse(
      "delivery_repository_scope_changed",
      `It was verified with the work in ${named(discarded)}, which was discarded. Run \`railyard restore ${discarded.id}\`, or discard this too.`,
    );
  const unproven = siblings.find(
    ({ decision, head }) => !isTerminal(decision) && (head?.proof === "pending" || head?.proof === "failed"),
  );
  return PUTTING_FORWARD.includes(move) && unproven
    ? refuse(
        "head_unverified",
        `Others have pushed to the work in ${named(unproven)}, and the two have not passed together since. See \`railyard review ${unproven.id}\`.`,
      )
    : undefined;
}

/** Accepting a repository that needed no change would keep the rest from being discarded, so the rest comes first. */
export function judgeOthersFirst(reader: Reader, delivery: Delivery) {
  const isIdle = delivery.decision === "no_changes" && !delivery.request;
  const changed = isIdle ? openSiblings(reader, delivery).find(({ head }) => head) : undefined;
  return (
    changed &&
    `Judge the work in ${repositoryNameOf(reader, changed)} with \`railyard review ${changed.id}\`. Accept ${delivery.id}, which needed no change, after it.`
  );
}
