import type { GraphNode } from "@railyard/core/api";
import { paths } from "../data/paths.ts";

/** Where most is to be seen of a spec: its run while that works or has failed, then its review, and else its text. */
export function addressOfSpec(projectId: string, { id, standing, runId, deliveryId }: GraphNode) {
  if (runId && standing === "failed") return paths.run({ projectId, runId }, "diagnosis");
  if (runId && standing === "running") return paths.run({ projectId, runId });
  return deliveryId ? paths.delivery({ projectId, deliveryId }) : paths.spec(projectId, id);
}
