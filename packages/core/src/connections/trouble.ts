import type { InboxItem } from "../inbox/operations.ts";
import type { Reader } from "../storage/store.ts";
import { count } from "../text/clip.ts";

/** The connections that send nothing, or not everything, until a person acts. What a service said is for `admin` alone. */
export const connectionItems = (reader: Reader): InboxItem[] =>
  reader.connections.all().flatMap(({ id, kind, projectId, problem, createdAt }) => {
    const parked = reader.outbox.count(id, ["parked"]);
    if (problem === null && parked === 0) return [];
    const [latest] = reader.outbox.latest(id, { state: problem === null ? "parked" : undefined, limit: 1 });
    return {
      id: `${id}:${problem === null ? "parked" : "paused"}`,
      kind: "failure",
      action: "mend_connection",
      projectId,
      runId: null,
      deliveryId: null,
      decision: null,
      specIds: [],
      title: `The ${kind} connection`,
      message: problem === null ? `It has set ${count(parked, "message")} aside.` : "It has paused, and sends nothing.",
      next:
        problem === null
          ? `See why with \`railyard connection log ${id}\`, then run \`railyard connection retry ${id}\`.`
          : "See why with `railyard connection list`.",
      unverified: false,
      cost: null,
      since: latest?.tries.at(-1)?.at ?? createdAt,
    };
  });
