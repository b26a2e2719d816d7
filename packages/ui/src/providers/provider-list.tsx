import type { ProviderView } from "@railyard/core/api";
import { CircleDashed, RefreshCw } from "lucide";
import { For, type JSX, Show } from "solid-js";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Icon } from "../kit/icon.tsx";
import { passLook, runLooks } from "../kit/looks.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Loaded } from "../kit/states.tsx";
import { formatMoment } from "../text/format.ts";
import { t } from "../text/index.ts";
import type { Providers } from "./use-providers.ts";

interface Props {
  providers: Providers;
  /** Whether those that work only once they are given options are listed while they have none. */
  complete?: boolean;
  actions?: (provider: ProviderView) => JSX.Element;
}

function Row(props: Props & { provider: ProviderView }) {
  const check = () => props.providers.checkOf(props.provider.id);
  const look = () => {
    if (!check()) return runLooks.running;
    return props.providers.isMissing(props.provider) ? { icon: CircleDashed, tone: "plain" as const } : passLook(true);
  };
  return (
    <li class="stack tight">
      <div class="row wrap">
        <Icon {...look()} />
        <span class="medium">{props.provider.name}</span>
        <span class="faint small">{check()?.found?.version}</span>
        <span class="row push">
          <Show when={check()?.found}>
            {(found) => <span class="faint small wide-only">{t.cost.billing[found().billing]}</span>}
          </Show>
          <Show when={check()}>
            <Badge tone={props.providers.isMissing(props.provider) ? "plain" : "good"}>
              {!props.provider.on ? t.providers.off : check()?.found ? t.providers.ready : t.providers.notReady}
            </Badge>
          </Show>
          {props.actions?.(props.provider)}
        </span>
      </div>
      <Show when={check()?.problem}>{(problem) => <Prose class="faint indented" text={problem()} />}</Show>
      <For each={props.provider.quotas}>
        {(quota) => (
          <>
            <Show when={quota.heldUntil}>
              {(until) => <Prose class="soft indented" text={t.providers.held(formatMoment(until()), quota.message)} />}
            </Show>
            <For each={quota.windows.filter(({ used }) => used !== undefined)}>
              {(window) => <p class="faint indented">{t.providers.window(window.name, window.used ?? 0)}</p>}
            </For>
          </>
        )}
      </For>
    </li>
  );
}

export function ProviderList(props: Props) {
  const shown = () =>
    props.providers
      .all()
      .filter(
        ({ id, models, defaultModel }) =>
          props.complete || models.length > 0 || defaultModel !== null || props.providers.checkOf(id)?.found,
      );
  return (
    <section class="card">
      <div class="card-head">
        <h2 class="grow">{t.providers.title}</h2>
        <Button
          kind="quiet"
          icon={RefreshCw}
          busy={props.providers.checks.isFetching}
          onClick={() => props.providers.checks.refetch()}
        >
          {t.providers.checkAgain}
        </Button>
      </div>
      <Failure error={props.providers.checks.error} />
      <Loaded answer={props.providers.list}>
        {() => (
          <ul class="rows">
            <For each={shown()}>{(provider) => <Row {...props} provider={provider} />}</For>
          </ul>
        )}
      </Loaded>
    </section>
  );
}
