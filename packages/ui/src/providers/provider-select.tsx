import { createUniqueId, For, splitProps } from "solid-js";
import { type Control, labelled, Select, TextInput } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import type { Providers } from "./use-providers.ts";

interface Choice extends Partial<Control> {
  providers: Providers;
  value: string;
  onValue: (value: string) => void;
  "aria-label"?: string;
}

/** The empty value means the one that is inherited, unless `unchosen` says what else. */
export function ProviderSelect(props: Choice & { inherited?: string; unchosen?: string }) {
  const [own, rest] = splitProps(props, ["providers", "inherited", "unchosen"]);
  const nameOf = (id: string) => {
    const provider = own.providers.find(id);
    return provider && own.providers.isMissing(provider) ? t.setUp.notReady(provider.name) : (provider?.name ?? id);
  };
  const inherited = () =>
    "inherited" in props
      ? [["", own.unchosen ?? t.common.inherited(own.inherited && nameOf(own.inherited))] as const]
      : [];
  return (
    <Select {...rest} options={[...inherited(), ...own.providers.all().map(({ id }) => [id, nameOf(id)] as const)]} />
  );
}

/** It suggests the models that are known. A provider may well take others. */
export function ModelInput(props: Choice & { providerId: string | undefined; inherited?: string | null }) {
  const [own, rest] = splitProps(props, ["providers", "providerId", "inherited"]);
  const list = createUniqueId();
  const provider = () => own.providers.find(own.providerId);
  return (
    <>
      <TextInput
        {...rest}
        list={list}
        placeholder={own.inherited ?? provider()?.defaultModel ?? t.providers.defaultModel}
      />
      <datalist id={list}>
        <For each={[provider() ?? []].flat().flatMap(own.providers.modelsOf)}>
          {(model) => <option value={model} />}
        </For>
      </datalist>
    </>
  );
}

export const ProviderField = labelled(ProviderSelect);
export const ModelField = labelled(ModelInput);
