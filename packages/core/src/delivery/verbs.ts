import * as Effect from "effect/Effect";
import { refuseIntegrated } from "../joint/siblings.ts";
import type { DeliveryContext } from "./context.ts";
import type { Action } from "./delivery.ts";
import { mayGoOnAlone } from "./findings.ts";
import type { Packet } from "./packet-schema.ts";
import { isBorrowed, lineageRuns } from "./record.ts";
import { settingsFor } from "./settings.ts";
import { targetOf } from "./stack.ts";
import { verbsOf } from "./table.ts";

/** The table's verbs, each with what it will physically do. Nothing here uses the network. */
export const describeVerbs = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { ports } = context;
  const delivery = context.current();
  const { remote, pullRequest } = delivery;
  const settings = settingsFor(ports.store.read, delivery);
  const located = delivery.decision === "on_review" ? yield* context.locate() : null;
  const { accept, requestChanges, discard, fineControlOnly } = verbsOf(delivery, Boolean(located?.host));
  const base = targetOf(ports.store.read, delivery).branch;

  const mergesItself = settings.autoMerge && mayGoOnAlone(delivery.head, lineageRuns(ports.store.read, delivery));
  const isJoint = delivery.jointRootIds.length > 0;
  const pushes = `Pushes ${remote.branch} to ${located?.pushRemote}`;
  const accepting: Partial<Record<Action, string>> = {
    "create-pr": located?.place
      ? `${pushes}, and opens a draft pull request into ${base} of ${located.place.repository.path}.`
      : `${pushes}. You open the pull request on ${located?.host}.`,
    "merge-local": `Merges it into your local ${base}, and updates your files if that is checked out. If ${base} has moved, the merge is verified first.`,
    publish: `Marks the pull request ready for review${mergesItself ? ", and has it merged once the base's rules allow" : ""}.`,
    "acknowledge-no-changes": isJoint
      ? "Accepts that this repository needs no change."
      : "Marks the spec done, although nothing was changed.",
  };
  const leaves = isBorrowed(ports.store.read, delivery)
    ? "Leaves the pull request as it is"
    : "Closes the pull request, returns the spec to the backlog,";
  return {
    accept: accept && { action: accept, does: accepting[accept] ?? "", irreversible: accept === "merge-local" },
    requestChanges: requestChanges
      ? {
          does: `Runs an agent on your note and verifies the result${pullRequest ? ", then pushes it to the pull request" : ""}.`,
        }
      : null,
    discard:
      discard && !refuseIntegrated(ports.store.read, delivery)
        ? {
            does: `${pullRequest ? leaves : "Returns the spec to the backlog"} and removes the worktree${isJoint ? ", in every repository of this work" : ""}. The work can be restored.`,
          }
        : null,
    fineControlOnly,
  } satisfies Packet["verbs"];
});
