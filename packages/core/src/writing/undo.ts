import type { Ports } from "../ports.ts";
import type { Spec } from "../specs/spec.ts";
import type { Transaction } from "../storage/store.ts";
import { basisOf, propose } from "./proposal.ts";
import { saveOffer } from "./record.ts";

/** After an agent's edit, proposes the text as it was. Edits in a row share one proposal, which has the text before the first. */
export function offerUndo(
  tx: Transaction,
  { clock, ids }: Pick<Ports, "clock" | "ids">,
  before: Spec,
  after: Spec,
  agentName: string,
) {
  if (basisOf(before) === basisOf(after)) return;
  const { projectId, id: specId } = after;
  const earlier = tx.writings
    .latest(projectId, { specId, all: false, limit: 200 })
    .find(({ kind, proposal }) => kind === "undo" && proposal?.basis === basisOf(before));
  const summary = `The agent ${JSON.stringify(agentName)} has edited this spec. Apply this to put the earlier text back.`;
  const proposal = propose(after, earlier?.proposal?.text ?? before, summary);
  const id = earlier?.id ?? ids.next("wrt");
  saveOffer(tx, { id, projectId, specId, kind: "undo", status: "proposed", proposal }, clock.now());
}
