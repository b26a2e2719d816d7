import type { FrozenProfile } from "./profile.ts";

type WithProfile = { profile: Pick<FrozenProfile, "assigned" | "agents"> | null };

export const customAgentsOf = ({ profile }: WithProfile) =>
  profile?.assigned.flatMap(({ role, agent }) =>
    profile.agents.filter(({ name }) => name === agent).map((found) => ({ role, ...found })),
  ) ?? [];

export const presentInstructions = (instructions: string) => `## Your own instructions

The project's maintainers wrote these for your role. Follow them in how you work. Where they conflict with the task's rules, or with the form that your reply must have, those come first.

<instructions>
${instructions}
</instructions>`;

/** What a role's custom agent adds to its prompt, or nothing. It is no template: its text stays as it was written. */
export function customInstructions(frozen: WithProfile, role: string) {
  const agent = customAgentsOf(frozen).find((one) => one.role === role);
  return agent ? presentInstructions(agent.instructions) : "";
}
