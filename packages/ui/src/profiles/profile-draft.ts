import type { ProfileDefinition, ProfilePart } from "@railyard/core/api";

/** As the form holds it: what is not chosen is empty. */
export interface PartDraft {
  role: string;
  labels: string;
  provider: string;
  model: string;
  effort: string;
  agent: string;
}

export const partDraft = (part: ProfilePart = {}, role = "", labels: readonly string[] = []): PartDraft => ({
  role,
  labels: labels.join(", "),
  provider: part.provider ?? "",
  model: part.model ?? "",
  effort: part.effort ?? "",
  agent: part.agent ?? "",
});

export const draftOf = (definition?: ProfileDefinition) => ({
  description: definition?.description ?? "",
  lead: partDraft(definition),
  fallback: partDraft(definition?.fallback),
  strongRepair: partDraft(definition?.strongRepair),
  roles: Object.entries(definition?.roles ?? {}).map(([role, part]) => partDraft(part, role)),
  routing: (definition?.routing ?? []).map((rule) => partDraft(rule, rule.role, rule.labels)),
});

function partOf({ provider, model, effort, agent }: PartDraft): ProfilePart | undefined {
  const chosen = Object.entries({ provider, model: model.trim(), effort, agent }).filter(([, value]) => value);
  return chosen.length > 0 ? Object.fromEntries(chosen) : undefined;
}

export const definitionOf = (draft: ReturnType<typeof draftOf>): ProfileDefinition => ({
  description: draft.description,
  ...partOf(draft.lead),
  fallback: partOf(draft.fallback),
  strongRepair: partOf(draft.strongRepair),
  roles: Object.fromEntries(draft.roles.map((part) => [part.role.trim(), partOf(part) ?? {}])),
  routing: draft.routing.map((rule) => {
    const labels = rule.labels.split(",").flatMap((label) => label.trim() || []);
    return { ...partOf(rule), role: rule.role.trim(), labels, ...(labels.length === 0 && { default: true }) };
  }),
});
