import { refuse } from "../errors.ts";
import { levelWith } from "../missions/level.ts";
import type { Caller, Operation } from "../operations/operation.ts";

type Input = Record<string, unknown>;

const isGiven = (value: unknown) =>
  value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0);

function refuseTier(name: string, operation: Operation, input: Input, { tiers, agent }: Caller) {
  const field = operation.adminFields?.find((candidate) => input[candidate] !== undefined);
  const actionTier = operation.actionTiers?.[String(input.action)];
  const needs = [
    { what: name, tier: operation.tier },
    ...(actionTier ? [{ what: `"${String(input.action)}"`, tier: actionTier }] : []),
    ...(field ? [{ what: `"${field}"`, tier: "admin" as const }] : []),
  ];
  const unmet = needs.find(({ tier }) => !tiers.includes(tier) || (agent && tier === "admin"));
  if (!unmet) return undefined;
  const { what, tier } = unmet;
  const remedy = !agent
    ? "Use a token that has it."
    : tier === "admin"
      ? "No agent has it, so ask the user to do this."
      : agent.mission
        ? `That takes the level "${levelWith(tier)}", which only the user can set.`
        : "Only the user can grant it.";
  return refuse("tier_required", `${what} needs the ${tier} tier. ${remedy}`, { tier });
}

function refuseCaller(name: string, { onlyFor, approvals }: Operation, input: Input, { agent }: Caller) {
  if (onlyFor === "missions" && !agent?.mission)
    return refuse("mission_required", `${name} is for a mission's assistant. Do the thing itself instead.`);
  if (!agent) return undefined;
  const approval = approvals?.find((field) => isGiven(input[field]));
  if (onlyFor === "people" || approval)
    return refuse(
      "person_required",
      `${approval ? `"${approval}"` : name} is a person's decision. Ask the user to make it.`,
    );
  const own = agent.mission?.projectId;
  return own !== undefined && (input.projectId ?? own) !== own
    ? refuse("project_not_found", `This mission works in the project ${own} alone.`)
    : undefined;
}

/** For lists that span projects. */
export const reaches = ({ agent }: Caller, projectId: string) => (agent?.mission?.projectId ?? projectId) === projectId;

/** Why a caller may not make this call, or undefined. */
export function refuseUnauthorised(name: string, operation: Operation, input: Input, caller: Caller) {
  if (operation.onlyFor !== "workers")
    return refuseTier(name, operation, input, caller) ?? refuseCaller(name, operation, input, caller);
  return caller.worker === undefined
    ? refuse("worker_required", "This is not a worker's token. Make one with `railyard workers add NAME`.")
    : undefined;
}

/** A mission's assistant works as if from the shell in which the user spoke to it. It could not give these fields itself. */
export const withInherited = (operation: Operation, input: Input, { agent }: Caller) => ({
  ...input,
  ...Object.fromEntries(
    Object.entries(agent?.mission?.shell ?? {}).filter(([field]) => field in operation.input.shape),
  ),
});

/** What an agent says to a run must not pass for a person's words. */
export const attributed = (text: string, { agent }: Caller) =>
  agent ? `From the agent ${JSON.stringify(agent.name)}, and not from a person: ${text}` : text;
