import type { InboxItem } from "@railyard/core/api";
import { z } from "zod";
import { runRow } from "./briefs.ts";
import { move } from "./moves.ts";
import { ask, impliedProject } from "./operate.ts";
import { defineSingle } from "./single.ts";

const MOST_MOVES = 5;

function movesFor({ runId, deliveryId }: InboxItem) {
  if (runId) return [move("runs", "diagnose", { runId })];
  return deliveryId ? [move("deliveries", "packet", { deliveryId })] : [];
}

export const overview = defineSingle(
  "Start here: the projects, your tiers, what needs attention and what is running.",
  z.strictObject({ projectId: z.string().optional() }),
  async (input, call) => {
    const projectId = await impliedProject(input, call);
    if (projectId !== undefined) await ask(call, "getProject", { projectId });
    const [{ projects }, inbox] = await Promise.all([ask(call, "listProjects"), ask(call, "getInbox")]);
    const isHere = (one: { projectId: string | null }) => !projectId || (one.projectId ?? projectId) === projectId;
    const items = inbox.items.filter(isHere);
    return {
      note: `Your tiers: ${call.caller.tiers.join(", ")}.`,
      next: items.slice(0, MOST_MOVES).flatMap(movesFor),
      data: {
        projectId,
        projects: projects.map(({ id, name, repositories }) => ({
          id,
          name,
          path: repositories[0]?.path,
          ...(repositories.length > 1 && { repositories: repositories.map((one) => one.name) }),
        })),
        needsAttention: items.map(({ id: _id, next: _command, action: _action, ...item }) => item),
        underWay: inbox.underWay.filter(isHere).map(runRow),
      },
    };
  },
);
