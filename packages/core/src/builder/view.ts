import { totalCost } from "../pricing/cost.ts";
import type { Reader } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import type { Blueprint } from "./blueprint.ts";
import { labelOf } from "./design.ts";
import { textOf } from "./gate.ts";
import { NO_PROGRESS, progressOf } from "./progress.ts";
import { refuseCreation, refusePlanning } from "./stages.ts";
import type { BlueprintView } from "./view-schema.ts";

export const titleOf = ({ design, turns }: Blueprint) =>
  oneLine(design.name) || clip(oneLine(turns[0]?.text ?? ""), 60);

function stageOf(blueprint: Blueprint, mayPlan: boolean): BlueprintView["stage"] {
  if (blueprint.projectId !== null) return "created";
  if (blueprint.folder !== null) return "creating";
  if (!mayPlan) return "interview";
  return refuseCreation(blueprint) ? "specs" : "ready";
}

export function viewBlueprint(reader: Reader, blueprint: Blueprint): BlueprintView {
  const { drafting, callIds, ...shown } = blueprint;
  const { projectId, planned, design } = blueprint;
  const blocker = refusePlanning(reader, blueprint)?.message ?? null;
  return {
    ...shown,
    title: titleOf(blueprint),
    stage: stageOf(blueprint, blocker === null),
    blocker,
    milestones: design.milestones.map((milestone, index) => {
      const label = labelOf(index + 1);
      const progress = projectId !== null && index < planned ? progressOf(reader, projectId, label) : NO_PROGRESS;
      return { label, ...milestone, progress };
    }),
    drafts: (drafting?.outline ?? []).map((entry, index) => {
      const body = drafting?.bodies[index];
      const description = body ? textOf(entry, body).description : null;
      return { title: entry.title, summary: entry.summary, description, criteria: body?.criteria ?? [] };
    }),
    cost: totalCost(callIds.flatMap((id) => reader.calls.get(id) ?? [])),
  };
}
