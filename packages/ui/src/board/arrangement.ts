import { t } from "../text/index.ts";

export const MAX_RACERS = 8;

export interface AgentChoice {
  provider: string;
  model: string;
}

/** Each mode keeps its choices while another is in use. */
export interface Arrangement {
  mode: "single" | "strong" | "race";
  strong: AgentChoice;
  racers: AgentChoice[];
  takesBest: boolean;
  /** A glob on each line. */
  scope: string;
}

const wishOf = ({ provider, model }: AgentChoice) => ({ provider, model: model.trim() || undefined });
const nameOf = ({ provider, model }: AgentChoice) => `${provider} ${model}`.trim();
const globsOf = (scope: string) => scope.split("\n").flatMap((line) => line.trim() || []);

/** As the fields of a launch. */
export function arrangementFields(arrangement: Arrangement | undefined) {
  if (!arrangement) return {};
  const { mode, strong, racers, takesBest, scope } = arrangement;
  return {
    ...(mode === "strong" && { strongRepair: wishOf(strong) }),
    ...(mode === "race" && { race: racers.map(wishOf), racePick: takesBest ? ("best" as const) : ("ask" as const) }),
    ...(globsOf(scope).length > 0 && { writeScope: globsOf(scope) }),
  };
}

export function describeArrangement(arrangement: Arrangement | undefined) {
  if (!arrangement) return "";
  const { mode, strong, racers, scope } = arrangement;
  const words = t.arrangement.chosen;
  return [
    mode === "strong" && words.strong(nameOf(strong)),
    mode === "race" && words.race(racers.map(nameOf).join(", ")),
    globsOf(scope).length > 0 && words.scope(globsOf(scope).join(", ")),
  ]
    .filter(Boolean)
    .join(" ");
}
