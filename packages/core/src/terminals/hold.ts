import type { Delivery } from "../delivery/delivery.ts";
import { refuse } from "../errors.ts";
import { runsOf } from "../joint/shares.ts";
import { siblingsOf } from "../joint/siblings.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";

/** In the ledger, for a session that a person has had with a provider. */
export const TAKEOVER_ROLE = "takeover";

export const isTakenOver = ({ takenOverAt }: Run) => takenOverAt !== null;

export function refuseTakenOver(runs: readonly Run[]) {
  const held = runs.find(isTakenOver);
  return (
    held &&
    refuse("taken_over", `A person has taken ${held.id} over. Hand it back first: \`railyard hand-back ${held.id}\`.`)
  );
}

/** Nothing is decided about work that a person is changing. */
export const refuseHeldWork = (reader: Reader, delivery: Delivery) =>
  refuseTakenOver([delivery, ...siblingsOf(reader, delivery)].flatMap((one) => runsOf(reader, one)));

export const stoppedForTakeover = {
  code: "interrupted",
  message: "It was stopped for a take-over. Its work so far is kept.",
  remedy: "",
};

export const whileTakenOver = (runId: string) => ({
  message: "A person has taken it over, and nothing else acts on it meanwhile.",
  next: `Go on with \`railyard take-over ${runId}\`, or have the files verified with \`railyard hand-back ${runId}\`.`,
});
