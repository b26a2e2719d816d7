import { Show } from "solid-js";
import { Select } from "../kit/fields.tsx";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import type { Providers } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import type { PartDraft } from "./profile-draft.ts";

const words = t.profiles;

/** The provider, model and effort of one part. With `agents`, its custom agent too. */
export function PartFields(props: {
  whose: string;
  part: PartDraft;
  onChange: (fields: Partial<PartDraft>) => void;
  providers: Providers;
  /** The provider that it has if it names none. */
  inherited: string | undefined;
  /** Without a provider, there is no such part. */
  optional?: boolean;
  agents?: readonly string[];
}) {
  const providerId = () => props.part.provider || props.inherited;
  const labelOf = (what: string) => words.of(what, props.whose);
  return (
    <div class="part">
      <ProviderSelect
        aria-label={labelOf(words.provider)}
        providers={props.providers}
        inherited={props.inherited}
        unchosen={props.optional && !props.part.model && !props.part.effort ? t.common.none : undefined}
        value={props.part.provider}
        onValue={(provider) => props.onChange({ provider, model: "", effort: "" })}
      />
      <ModelInput
        aria-label={labelOf(words.model)}
        providers={props.providers}
        providerId={providerId()}
        inherited={t.providers.defaultModel}
        value={props.part.model}
        onValue={(model) => props.onChange({ model })}
      />
      <Select
        aria-label={labelOf(words.effort)}
        value={props.part.effort}
        onValue={(effort) => props.onChange({ effort })}
        options={[
          ["", words.usualEffort],
          ...(props.providers.find(providerId())?.efforts ?? []).map((one) => [one, one] as const),
        ]}
      />
      <Show when={props.agents}>
        {(agents) => (
          <Select
            aria-label={labelOf(words.customAgent)}
            value={props.part.agent}
            onValue={(agent) => props.onChange({ agent })}
            options={[["", words.noAgent], ...agents().map((name) => [name, name] as const)]}
          />
        )}
      </Show>
    </div>
  );
}
