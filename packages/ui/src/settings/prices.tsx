import type { Price } from "@railyard/core/api";
import { Pencil, Plus, Trash2 } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AmountField, Checkbox, SelectField, TextField } from "../kit/fields.tsx";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import type { Layer } from "./layer.ts";

const RATES = ["input", "output", "cacheRead", "cacheWrite"] as const;
const words = t.settings.prices;

const rate = new Intl.NumberFormat(t.locale, { minimumFractionDigits: 2, maximumFractionDigits: 4 });

const others = (layer: Layer, providerId: string, { model, from }: Partial<Price>) =>
  (layer.stored().prices?.[providerId] ?? []).filter((price) => price.model !== model || price.from !== from);

const store = (layer: Layer, providerId: string, prices: Partial<Price>[]) =>
  layer.change({ [`prices.${providerId}`]: prices.length > 0 ? prices : null });

interface Edited {
  providerId: string;
  price: Partial<Price>;
}

function PriceDialog(props: { layer: Layer; edited: Edited; providers: [string, string][]; onClose: () => void }) {
  const [providerId, setProviderId] = createSignal(props.edited.providerId);
  const [model, setModel] = createSignal(props.edited.price.model ?? "");
  const [rates, setRates] = createSignal(
    Object.fromEntries(RATES.map((name) => [name, `${props.edited.price[name] ?? ""}`])),
  );
  const save = useAction(
    async () => {
      const { from, longContext } = props.edited.price;
      const given = Object.entries(rates()).flatMap(([name, text]) => (text ? [[name, Number(text)] as const] : []));
      const price = { model: model().trim(), from, longContext, ...Object.fromEntries(given) };
      await store(props.layer, providerId(), [price, ...others(props.layer, providerId(), price)]);
      props.onClose();
    },
    { inline: true },
  );
  return (
    <Dialog title={words.title} submit={{ label: t.common.save }} action={save} onClose={props.onClose}>
      <SelectField label={t.launch.provider} options={props.providers} value={providerId()} onValue={setProviderId} />
      <TextField
        label={words.columns.model}
        hint={words.modelHint}
        class="code"
        required
        value={model()}
        onValue={setModel}
      />
      <div class="pairs">
        <For each={RATES}>
          {(name, index) => (
            <AmountField
              label={words.columns[name]}

              required={index() < 2}
              placeholder={index() < 2 ? undefined : words.cacheHint}
              value={rates()[name] ?? ""}
              onValue={(text) => setRates({ ...rates(), [name]: text })}
            />
          )}
        </For>
      </div>
    </Dialog>
  );
}

export function Prices(props: { layer: Layer }) {
  const list = useAnswer("listProviders", () => ({}));
  const providers = () => list.value?.providers ?? [];
  const [withPatterns, setWithPatterns] = createSignal(false);
  const [edited, setEdited] = createSignal<Edited>();
  return (
    <>
      <div class="row">
        <p class="soft grow">{words.intro}</p>
        <Button icon={Plus} onClick={() => setEdited({ providerId: providers()[0]?.id ?? "", price: {} })}>
          {words.add}
        </Button>
      </div>
      <Loaded answer={list}>
        {() => (
          <For each={providers().filter(({ prices }) => prices.length > 0)}>
            {(provider) => (
              <section class="card">
                <h3 class="card-head">{provider.name}</h3>
                <div class="table-frame">
                  <table class="table prices">
                    <thead>
                      <tr>
                        <th>{words.columns.model}</th>
                        <For each={RATES}>
                          {(name, index) => (
                            <th class="number" classList={{ "wide-only": index() > 1 }}>
                              {words.columns[name]}
                            </th>
                          )}
                        </For>
                        <th>
                          <span class="unseen">{words.actions}</span>
                        </th>
                      </tr>
                    </thead>
                    <tbody>
                      <For
                        each={provider.prices.filter(
                          ({ model, overridden }) => withPatterns() || overridden || !model.includes("*"),
                        )}
                      >
                        {(price) => (
                          <tr>
                            <td class="main">
                              <span class="row">
                                <code class="truncate">{price.model}</code>
                                <Show when={price.from}>
                                  {(day) => <span class="faint small wide-only">{words.since(day())}</span>}
                                </Show>
                                <Show when={price.overridden}>
                                  <Badge tone="accent">{words.yours}</Badge>
                                </Show>
                              </span>
                            </td>
                            <For each={RATES}>
                              {(name, index) => (
                                <td class="number soft" classList={{ "wide-only": index() > 1 }}>
                                  {rate.format(price[name] ?? price.input)}
                                </td>
                              )}
                            </For>
                            <td class="number">
                              <Show when={price.overridden}>
                                <Button
                                  kind="quiet"
                                  icon={Trash2}
                                  label={words.remove(price.model)}
                                  onClick={() =>
                                    attempt(store(props.layer, provider.id, others(props.layer, provider.id, price)))
                                  }
                                />
                              </Show>
                              <Button
                                kind="quiet"
                                icon={Pencil}
                                label={words.change(price.model)}
                                onClick={() => setEdited({ providerId: provider.id, price: { ...price } })}
                              />
                            </td>
                          </tr>
                        )}
                      </For>
                    </tbody>
                  </table>
                </div>
              </section>
            )}
          </For>
        )}
      </Loaded>
      <Checkbox checked={withPatterns()} onValue={setWithPatterns}>
        {words.patterns}
      </Checkbox>
      <Show when={edited()} keyed>
        {(one) => (
          <PriceDialog
            layer={props.layer}
            edited={one}
            providers={providers().map(({ id, name }) => [id, name])}
            onClose={() => setEdited(undefined)}
          />
        )}
      </Show>
    </>
  );
}
