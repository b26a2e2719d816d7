import { isRefusal, messageOf } from "@railyard/core/api";
import { CircleAlert, CircleCheck, type IconNode, Info, SearchX, TriangleAlert, Unplug } from "lucide";
import { type Accessor, type JSX, Match, type ParentProps, Show, Switch } from "solid-js";
import { type Answer, isUnreachable } from "../data/api.ts";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";
import { Icon, type Tone } from "./icon.tsx";
import { Prose } from "./prose.tsx";

const NOTE_ICONS: Partial<Record<Tone, IconNode>> = { good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export const Note = (props: ParentProps<{ tone?: Tone; icon?: IconNode; role?: "alert" | "status" }>) => (
  <div class="note" data-tone={props.tone ?? "plain"} role={props.role}>
    <Icon icon={props.icon ?? NOTE_ICONS[props.tone ?? "plain"] ?? Info} />
    <div class="stack tight grow">{props.children}</div>
  </div>
);

export const Failure = (props: { error: unknown }) => (
  <Show when={props.error}>
    <Note tone="bad" role="alert">
      <Prose text={messageOf(props.error)} />
    </Note>
  </Show>
);

export const Empty = (props: ParentProps<{ icon: IconNode; title: string; text?: string }>) => (
  <div class="empty">
    <Icon icon={props.icon} />
    <p class="heading">{props.title}</p>
    <Show when={props.text}>{(text) => <Prose class="faint" text={text()} />}</Show>
    <div class="row wrap">{props.children}</div>
  </div>
);

export const Loading = () => (
  <div class="loading" role="status" aria-label={t.states.loading}>
    <i />
    <i />
    <i />
  </div>
);

export const isMissing = (error: unknown) => isRefusal(error) && error.status === 404;

/** Its children once there is an answer, and until then that it is loading or why it failed. */
export const Loaded = <Value,>(props: {
  answer: Answer<Value>;
  children: (value: Accessor<NonNullable<Value>>) => JSX.Element;
}) => (
  <Switch fallback={<Loading />}>
    <Match when={props.answer.value}>{(value) => props.children(value)}</Match>
    <Match when={isMissing(props.answer.error)}>
      <Empty icon={SearchX} title={t.states.missing} text={messageOf(props.answer.error)} />
    </Match>
    <Match when={props.answer.error}>
      {(error) => (
        <Empty icon={isUnreachable(error()) ? Unplug : CircleAlert} title={t.states.failed} text={error().message}>
          <Button busy={props.answer.isFetching} onClick={() => props.answer.refetch()}>
            {t.states.retry}
          </Button>
        </Empty>
      )}
    </Match>
  </Switch>
);
