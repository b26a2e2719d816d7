import { firstLine, type InboxItem, type RunView } from "@railyard/core/api";
import { Navigate } from "@solidjs/router";
import {
  Bell,
  BellOff,
  CircleX,
  Eye,
  Hand,
  Inbox,
  MessageCircleQuestionMark,
  ShieldQuestionMark,
  Wallet,
} from "lucide";
import { For, type ParentProps, Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProjects } from "../data/projects.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { optionsOf } from "../kit/fields.tsx";
import { Ago, Cost, Elapsed } from "../kit/figures.tsx";
import { Icon, type Look } from "../kit/icon.tsx";
import { runLooks } from "../kit/looks.tsx";
import { Prose } from "../kit/prose.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { liveStep, spansOf } from "../run/live-step.ts";
import { useRowKeys } from "../shell/commands.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { addressOf } from "./address.ts";
import { Autopilots } from "./autopilots.tsx";
import { canNotify, isNotifying, switchNotifications } from "./notifications.ts";
import "./inbox.css";

const LOOKS: Record<InboxItem["kind"], Look> = {
  takeover: { icon: Hand, tone: "special" },
  question: { icon: MessageCircleQuestionMark, tone: "warn" },
  approval: { icon: ShieldQuestionMark, tone: "warn" },
  budget: { icon: Wallet, tone: "warn" },
  failure: { icon: CircleX, tone: "bad" },
  review: { icon: Eye, tone: "accent" },
};

const numbers = (specIds: readonly number[]) => specIds.map(t.common.specNumber).join(" ");

const Item = (props: { item: InboxItem; project: string }) => (
  <li class="inbox-row target">
    <Icon {...LOOKS[props.item.kind]} />
    <div class="stack tight">
      <div class="row">
        <span class="truncate medium">{props.item.title}</span>
        <Show when={props.item.unverified}>
          <Badge tone="warn">{t.status.unverified}</Badge>
        </Show>
      </div>
      <Prose class="soft inbox-message" text={props.item.message.replace(/\s+/g, " ")} />
    </div>
    <div class="facts small">
      <span class="truncate">
        {props.project} {numbers(props.item.specIds)}
      </span>
      <Show when={props.item.cost}>
        {(cost) => (
          <span class="wide-only">
            <Cost of={cost()} />
          </span>
        )}
      </Show>
      <Show when={props.item.cost}>
        <Ago at={props.item.since} />
      </Show>
    </div>
    <a
      class="cover inbox-action"
      href={addressOf(props.item)}
      aria-label={`${t.inbox.actions[props.item.action]}: ${props.item.title}`}
    >
      {t.inbox.actions[props.item.action]}
    </a>
  </li>
);

const Going = (props: { run: RunView; project: string }) => (
  <li class="inbox-row going target">
    <Icon {...runLooks[props.run.status]} />
    <div class="stack tight">
      <a class="cover truncate medium" href={paths.run(props.run)}>
        {props.run.title}
      </a>
      <Prose class="soft inbox-message" text={props.run.message ? firstLine(props.run.message) : liveStep(props.run)} />
    </div>
    <div class="facts small">
      <span class="truncate">
        {props.project} {numbers(props.run.specIds)}
      </span>
      <Cost of={props.run.cost} />
      <Elapsed of={spansOf(props.run)} />
    </div>
  </li>
);

export function InboxPage() {
  const inbox = useAnswer("getInbox", () => ({}));
  const projects = useProjects();
  const nameOf = (id: string | null) => (id === null ? t.common.allProjects : (projects.find(id)?.name ?? ""));
  useRowKeys(".inbox-row .cover", t.inbox);
  return (
    <Page
      title={t.shell.inbox}
      width="wide"
      actions={
        <Show when={canNotify}>
          <Button kind="quiet" icon={isNotifying() ? BellOff : Bell} onClick={() => attempt(switchNotifications())}>
            {isNotifying() ? t.inbox.notifications.turnOff : t.inbox.notifications.turnOn}
          </Button>
        </Show>
      }
    >
      <Show when={projects.answer.value?.projects.length === 0}>
        <Navigate href={paths.welcome} />
      </Show>
      <Loaded answer={inbox}>
        {(value) => (
          <>
            <Autopilots />
            <Show when={value().items.length === 0}>
              <Empty icon={Inbox} title={t.inbox.empty} text={t.inbox.emptyText} />
            </Show>
            <For each={optionsOf(t.inbox.kinds)}>
              {([kind, title]) => {
                const items = () => value().items.filter((item) => item.kind === kind);
                return (
                  <Group title={title} size={items().length}>
                    <For each={items()}>{(item) => <Item item={item} project={nameOf(item.projectId)} />}</For>
                  </Group>
                );
              }}
            </For>
            <Group title={t.inbox.underWay} size={value().underWay.length}>
              <For each={value().underWay}>{(run) => <Going run={run} project={nameOf(run.projectId)} />}</For>
            </Group>
          </>
        )}
      </Loaded>
    </Page>
  );
}

const Group = (props: ParentProps<{ title: string; size: number }>) => (
  <Show when={props.size > 0}>
    <section class="inbox-group" aria-label={props.title}>
      <h2 class="row">
        {props.title}
        <span class="faint medium">{props.size}</span>
      </h2>
      <ul class="card rows">{props.children}</ul>
    </section>
  </Show>
);
