import type { LaunchWish } from "@railyard/core/api";
import { Play } from "lucide";
import { For, Match, Show, Switch } from "solid-js";
import { railName } from "../board/use-board.ts";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { stored } from "../data/stored.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Checkbox, Form, SelectField } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { useLaunchableLoops } from "../loops/launchable.ts";
import { ProfileField } from "../profiles/profile-select.tsx";
import { ModelField, ProviderField } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { t } from "../text/index.ts";
import { entryAddress, type EntryProps } from "./entry.ts";
import { WorkCard } from "./work-card.tsx";

export const launchTitle = ({ wish, state }: EntryProps<"launch">["entry"]) =>
  (state === "launched" ? t.cards.workOn : t.cards.launchOf)(wish.specIds.map(t.common.specNumber).join(", "));

function SpecName(props: { projectId: string; specId: number }) {
  const spec = useAnswer("getSpec", () => ({ projectId: props.projectId, specId: props.specId }));
  return (
    <a class="link" href={paths.spec(props.projectId, props.specId)}>
      {t.common.specNumber(props.specId)} {spec.value?.title}
    </a>
  );
}

function Proposal(props: EntryProps<"launch">) {
  const address = entryAddress(props);
  const { projectId } = address;
  const [edited, setEdited] = stored<LaunchWish | null>(`card.${address.entryId}`, null);
  const wish = () => edited() ?? props.entry.wish;
  const edit = (fields: Partial<LaunchWish>) => setEdited({ ...wish(), ...fields });
  const providers = useProviders(() => projectId);
  const loops = useLaunchableLoops();
  const board = useAnswer("getBoard", () => ({ projectId }));
  const profiles = useAnswer("listProfiles", () => ({ projectId }));
  const plan = useAnswer("planLaunch", () => ({ projectId, profile: wish().profile }));
  const isEmpty = () => wish().specIds.length === 0;
  const check = useAnswer(
    "checkLaunch",
    () => (isEmpty() ? undefined : { projectId, ...wish(), specIds: [...wish().specIds] }),
    { keep: true },
  );
  const launch = useAction(() => api.launchProposal({ ...address, wish: wish() }).then(() => setEdited(null)), {
    inline: true,
  });
  const dismiss = useAction(() => api.dismissProposal(address).then(() => setEdited(null)));
  const rails = () =>
    (board.value?.rails ?? []).map(
      (rail) =>
        [`${rail.railIndex}`, rail.deliveryId === null ? railName(rail) : t.cards.taken(railName(rail))] as const,
    );
  const toggle = (specId: number, isOn: boolean) =>
    edit({ specIds: props.entry.wish.specIds.filter((id) => (id === specId ? isOn : wish().specIds.includes(id))) });

  return (
    <section class="card" aria-label={t.cards.launch}>
      <h2 class="card-head">{t.cards.launch}</h2>
      <Form class="card-body stack" onSubmit={launch.run}>
        <div class="stack tight">
          <For each={props.entry.wish.specIds}>
            {(specId) => (
              <Checkbox checked={wish().specIds.includes(specId)} onValue={(isOn) => toggle(specId, isOn)}>
                <SpecName projectId={projectId} specId={specId} />
              </Checkbox>
            )}
          </For>
        </div>
        <Show when={props.entry.text}>{(why) => <Prose class="quote" text={why()} />}</Show>
        <div class="card-fields">
          <SelectField
            label={t.cards.rail}
            options={[["", t.cards.anyRail], ...rails()]}
            value={wish().railIndex?.toString() ?? ""}
            onValue={(index) => edit({ railIndex: index ? Number(index) : undefined })}
          />
          <SelectField
            label={t.launch.loop}
            options={loops()}
            value={wish().loopId ?? plan.value?.settings.loop ?? ""}
            onValue={(loopId) => edit({ loopId })}
          />
          <Show when={profiles.value?.profiles.length || wish().profile}>
            <ProfileField
              label={t.profiles.profile}
              profiles={profiles.value?.profiles ?? []}
              inherited={wish().profile ? undefined : plan.value?.settings.profile}
              value={wish().profile ?? ""}
              onValue={(profile) => edit({ profile: profile || undefined })}
            />
          </Show>
          <ProviderField
            label={t.launch.provider}
            providers={providers}
            inherited={plan.value?.settings.provider}
            value={wish().provider ?? ""}
            onValue={(provider) => edit({ provider: provider || undefined, model: undefined, effort: undefined })}
          />
          <ModelField
            label={t.launch.model}
            providers={providers}
            providerId={wish().provider ?? plan.value?.settings.provider}
            inherited={wish().provider ? null : plan.value?.settings.model}
            value={wish().model ?? ""}
            onValue={(model) => edit({ model: model.trim() || undefined })}
          />
        </div>
        <Show when={wish().effort}>{(effort) => <p class="faint small">{t.cards.effort(effort())}</p>}</Show>
        <Show when={wish().railIndex !== undefined && wish().specIds.length > 1}>
          <p class="faint small">{t.launch.inTurn(wish().specIds.length)}</p>
        </Show>
        <Show when={check.value?.obstacle} fallback={<Failure error={launch.error()} />}>
          {(obstacle) => (
            <Note tone="warn" role="status">
              <Prose text={obstacle()} />
            </Note>
          )}
        </Show>
        <div class="row">
          <Button
            type="submit"
            kind="primary"
            icon={Play}
            busy={launch.isBusy()}
            disabled={isEmpty() || Boolean(check.value?.obstacle)}
          >
            {t.cards.start}
          </Button>
          <Button busy={dismiss.isBusy()} onClick={() => dismiss.run()}>
            {t.common.dismiss}
          </Button>
        </div>
      </Form>
    </section>
  );
}

/** A proposal, which once it is launched follows its runs to their deliveries. */
export const LaunchCard = (props: EntryProps<"launch">) => (
  <Switch>
    <Match when={props.entry.state === "proposed"}>
      <Proposal {...props} />
    </Match>
    <Match when={props.entry.state === "dismissed"}>
      <p class="card padded row faint">
        <span class="grow">{launchTitle(props.entry)}</span>
        <Badge>{t.cards.dismissed}</Badge>
      </p>
    </Match>
    <Match when={props.entry.state === "launched"}>
      <div class="stack">
        <For each={props.entry.deliveryIds}>
          {(deliveryId) => <WorkCard projectId={props.mission.projectId} deliveryId={deliveryId} />}
        </For>
      </div>
    </Match>
  </Switch>
);
