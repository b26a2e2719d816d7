import { defaultSettings } from "@railyard/core/api";
import { useAnswer } from "../data/api.ts";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import "../spec/spec.css";

export interface Writer {
  provider?: string;
  model?: string;
}

/** Who works on a blueprint that has no project, and so no settings of its own. */
export function WriterChoice(props: { value: Writer; onValue: (writer: Writer) => void }) {
  const providers = useProviders();
  const settings = useAnswer("getSettings", () => ({}));
  const usual = () => settings.value?.provider ?? defaultSettings.provider;
  const provider = () => props.value.provider ?? usual();
  return (
    <div class="agent-choice">
      <ProviderSelect
        aria-label={t.launch.provider}
        providers={providers}
        value={provider()}
        onValue={(provider) => props.onValue({ provider })}
      />
      <ModelInput
        aria-label={t.launch.model}
        providers={providers}
        providerId={provider()}
        inherited={provider() === usual() ? settings.value?.model : null}
        value={props.value.model ?? ""}
        onValue={(model) => props.onValue({ ...props.value, provider: provider(), model: model.trim() || undefined })}
      />
    </div>
  );
}
