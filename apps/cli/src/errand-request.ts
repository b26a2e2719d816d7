import type { Api } from "@railyard/core/api";
import { type AgentOptions, agentRequest } from "./agent-options.ts";
import { callerVariables } from "./project.ts";

export function errandFields(options: AgentOptions) {
  const { profile, provider, providers, model, effort, maxCostUsd, maxTokens, maxMinutes, sandbox } =
    agentRequest(options);
  return { profile, provider, providers, model, effort, maxCostUsd, maxTokens, maxMinutes, sandbox };
}

/** The options of a call outside any run, with the variables that its provider needs. */
export async function errandRequest(api: Api, projectId: string, options: AgentOptions) {
  const request = { projectId, ...errandFields(options) };
  const { variables } = await api.planLaunch({ ...request, env: callerVariables() });
  return { ...request, env: callerVariables(variables), reuseFetch: true };
}
