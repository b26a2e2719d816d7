import { Plus, SlidersHorizontal, X } from "lucide";
import { createSignal, Index, Show } from "solid-js";
import { Portal } from "solid-js/web";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField, Checkbox, optionsOf, Segments } from "../kit/fields.tsx";
import { ModelInput, ProviderSelect } from "../providers/provider-select.tsx";
import type { Providers } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import { type AgentChoice, type Arrangement, describeArrangement, MAX_RACERS } from "./arrangement.ts";

const words = t.arrangement;

const AgentRow = (props: {
  label: string;
  providers: Providers;
  agent: AgentChoice;
  onValue: (agent: AgentChoice) => void;
  onRemove?: () => void;
}) => (
  <div class="agent-row">
    <ProviderSelect
      aria-label={t.launch.of(t.launch.provider, props.label)}
      providers={props.providers}
      value={props.agent.provider}
      onValue={(provider) => props.onValue({ provider, model: "" })}
    />
    <ModelInput
      aria-label={t.launch.of(t.launch.model, props.label)}
      providers={props.providers}
      providerId={props.agent.provider}
      value={props.agent.model}
      onValue={(model) => props.onValue({ ...props.agent, model })}
    />
    <Show when={props.onRemove}>
      <Button kind="quiet" icon={X} label={words.remove(props.label)} onClick={() => props.onRemove?.()} />
    </Show>
  </div>
);

interface Props {
  providers: Providers;
  value: Arrangement | undefined;
  onValue: (value: Arrangement) => void;
}

function OptionsDialog(props: Props & { onClose: () => void }) {
  const usable = props.providers
    .all()
    .toSorted((a, b) => Number(props.providers.isMissing(a)) - Number(props.providers.isMissing(b)));
  const nth = (index: number) => ({ provider: usable[index % usable.length]?.id ?? "", model: "" });
  const [draft, setDraft] = createSignal<Arrangement>(
    props.value ?? { mode: "single", strong: nth(0), racers: [nth(0), nth(1)], takesBest: false, scope: "" },
  );
  const change = (fields: Partial<Arrangement>) => setDraft({ ...draft(), ...fields });
  function apply() {
    props.onValue(draft());
    props.onClose();
  }
  return (
    <Dialog
      title={words.title}
      onClose={props.onClose}
      submit={{ label: words.apply }}
      action={{ run: apply, isBusy: () => false, error: () => undefined }}
    >
      <Segments
        label={words.how}
        options={optionsOf(words.modes)}
        value={draft().mode}
        onValue={(mode) => change({ mode })}
      />
      <p class="soft">{words.explained[draft().mode]}</p>
      <Show when={draft().mode === "strong"}>
        <AgentRow
          label={words.repairer}
          providers={props.providers}
          agent={draft().strong}
          onValue={(strong) => change({ strong })}
        />
      </Show>
      <Show when={draft().mode === "race"}>
        <Index each={draft().racers}>
          {(racer, index) => (
            <AgentRow
              label={words.candidate(index + 1)}
              providers={props.providers}
              agent={racer()}
              onValue={(agent) => change({ racers: draft().racers.with(index, agent) })}
              onRemove={
                draft().racers.length > 2 ? () => change({ racers: draft().racers.toSpliced(index, 1) }) : undefined
              }
            />
          )}
        </Index>
        <div class="row wrap">
          <Button
            icon={Plus}
            disabled={draft().racers.length >= MAX_RACERS}
            onClick={() => change({ racers: [...draft().racers, nth(draft().racers.length)] })}
          >
            {words.add}
          </Button>
          <Checkbox checked={draft().takesBest} onValue={(takesBest) => change({ takesBest })}>
            {words.takesBest}
          </Checkbox>
        </div>
      </Show>
      <AreaField
        label={words.scope}
        hint={words.scopeHint}
        rows={2}
        value={draft().scope}
        onValue={(scope) => change({ scope })}
      />
    </Dialog>
  );
}

/** A race, a strong repairer and a write scope for a rail's launches. What is chosen stays in sight. */
export function LaunchOptions(props: Props & { railName: string }) {
  const [isOpen, setOpen] = createSignal(false);
  return (
    <div class="row">
      <Button
        kind="quiet"
        icon={SlidersHorizontal}
        aria-label={t.launch.of(words.open, props.railName)}
        onClick={() => setOpen(true)}
      >
        {words.open}
      </Button>
      <span class="soft small">{describeArrangement(props.value)}</span>
      <Show when={isOpen()}>
        <Portal>
          <OptionsDialog {...props} onClose={() => setOpen(false)} />
        </Portal>
      </Show>
    </div>
  );
}
