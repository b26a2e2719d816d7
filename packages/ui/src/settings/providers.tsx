import type { ProviderView } from "@railyard/core/api";
import { Play, Power, SlidersHorizontal } from "lucide";
import { createSignal, Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Menu } from "../kit/menu.tsx";
import { toast } from "../kit/toast.tsx";
import { ProviderList } from "../providers/provider-list.tsx";
import { ProviderSelect } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import { entriesOf } from "./entries.ts";
import { EntryDialog, SettingRow } from "./entry-form.tsx";
import { Group } from "./group.tsx";
import type { Layer } from "./layer.ts";

export function Providers(props: { layer: Layer }) {
  const { layer } = props;
  const words = t.settings.providers;
  const providers = useProviders(() => layer.projectId);
  const [opened, setOpened] = createSignal<ProviderView>();
  const switchTo = ({ id }: ProviderView, on: boolean) => attempt(api.switchProvider({ providerId: id, on }));
  const itemsFor = (provider: ProviderView) => [
    { title: words.options, icon: SlidersHorizontal, run: () => setOpened(provider) },
    provider.quotas.some(({ heldUntil }) => heldUntil) && {
      title: words.liftHold,
      icon: Play,
      run: () => switchTo(provider, true),
    },
    { title: provider.on ? words.switchOff : words.switchOn, icon: Power, run: () => switchTo(provider, !provider.on) },
  ];
  return (
    <>
      <ProviderList
        providers={providers}
        complete
        actions={(provider) => <Menu label={t.board.actionsFor(provider.name)} items={itemsFor(provider)} />}
      />
      <Group
        layer={layer}
        title={t.settings.groups.agents}
        names={["model", "effort", "roles", "fallback", "strongRepair", "racePick", "mcpServers"]}
      >
        <SettingRow label={t.settings.fields.provider[0]} hint={t.settings.fields.provider[1]}>
          {(control) => (
            <ProviderSelect
              {...control}
              providers={providers}
              inherited={layer.inherited().provider}
              value={layer.stored().provider ?? ""}
              onValue={(provider) =>
                attempt(
                  layer
                    .change({ provider: provider || null, model: null, effort: null })
                    .then(() => toast(t.common.saved)),
                )
              }
            />
          )}
        </SettingRow>
      </Group>
      <Show when={opened()} keyed>
        {({ id, name, optionsSchema }) => (
          <EntryDialog
            title={words.optionsOf(name)}
            entries={entriesOf(optionsSchema, layer.stored().providers?.[id], layer.inherited().providers?.[id])}
            save={(changes) =>
              layer.change(
                Object.fromEntries(
                  Object.entries(changes).map(([option, value]) => [`providers.${id}.${option}`, value]),
                ),
              )
            }
            onClose={() => setOpened(undefined)}
          />
        )}
      </Show>
    </>
  );
}
