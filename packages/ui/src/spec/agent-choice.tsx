import { useAnswer } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";

/** Who writes this project's specs from this browser. Empty means the project's own choice. */
export function useAgentChoice(projectId: string) {
  const [chosen, choose] = stored(`spec-writer.${projectId}`, { provider: "", model: "" });
  const request = () => ({
    projectId,
    provider: chosen().provider || undefined,
    model: chosen().model.trim() || undefined,
  });
  return { projectId, chosen, choose, request };
}
export type Choice = ReturnType<typeof useAgentChoice>;

export function AgentChoice(props: {
  choice: Pick<Choice, "projectId" | "chosen"> & { choose: (next: ReturnType<Choice["chosen"]>) => unknown };
}) {
  const { projectId, chosen, choose } = props.choice;
  const providers = useProviders(() => projectId);
  const plan = useAnswer("planLaunch", () => ({ projectId }));
  return (
    <div class="agent-choice">
      <ProviderSelect
        aria-label={t.launch.provider}
        providers={providers}
        inherited={plan.value?.settings.provider}
        value={chosen().provider}
        onValue={(provider) => choose({ provider, model: "" })}
      />
      <ModelInput
        aria-label={t.launch.model}
        providers={providers}
        providerId={chosen().provider || plan.value?.settings.provider}
        inherited={chosen().provider ? null : plan.value?.settings.model}
        value={chosen().model}
        onValue={(model) => choose({ ...chosen(), model })}
      />
    </div>
  );
}
