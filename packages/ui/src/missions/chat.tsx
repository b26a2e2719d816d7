import type { EntryView, MissionView } from "@railyard/core/api";
import { GitPullRequest, Play, SquareTerminal } from "lucide";
import { createEffect, createSignal, For, Match, on, onCleanup, onMount, Show, Switch } from "solid-js";
import { attempt } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { Prose } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { AgentChoice } from "../spec/agent-choice.tsx";
import { t } from "../text/index.ts";
import { Composer, newClientId } from "./composer.tsx";
import { addressOf, type EntryProps, ifKind } from "./entry.ts";
import { LaunchCard, launchTitle } from "./launch-card.tsx";
import { LevelSelect } from "./level-select.tsx";
import { ProcessCard } from "./process-card.tsx";
import { Said } from "./said.tsx";
import { Turn } from "./turn.tsx";

const NEAR_END_PIXELS = 80;

const Stop = (props: EntryProps<"stop">) => (
  <Note tone="bad">
    <p class="medium">{t.missions.stoppedRun(props.entry.title)}</p>
    <Prose text={props.entry.diagnosis.reason} />
    <p>
      <a class="link" href={paths.run({ projectId: props.mission.projectId, runId: props.entry.runId }, "diagnosis")}>
        {t.missions.diagnosis}
      </a>
    </p>
  </Note>
);

const Entry = (props: { mission: MissionView; entry: EntryView }) => (
  <li id={props.entry.id} tabindex="-1">
    <Switch>
      <Match when={ifKind(props.entry, "message")}>{(entry) => <Said mission={props.mission} entry={entry()} />}</Match>
      <Match when={ifKind(props.entry, "turn")}>{(entry) => <Turn mission={props.mission} entry={entry()} />}</Match>
      <Match when={ifKind(props.entry, "launch")}>
        {(entry) => <LaunchCard mission={props.mission} entry={entry()} />}
      </Match>
      <Match when={ifKind(props.entry, "stop")}>{(entry) => <Stop mission={props.mission} entry={entry()} />}</Match>
      <Match when={ifKind(props.entry, "process")}>
        {(entry) => <ProcessCard mission={props.mission} entry={entry()} />}
      </Match>
    </Switch>
  </li>
);

const isOpenCard = (entry: EntryView) =>
  entry.state === "proposed" ||
  (entry.kind === "process" && entry.state === "running") ||
  (entry.kind === "launch" && entry.isUndecided);

/** Keeps the end in view as the chat grows, unless the reader has gone up. */
function followEnd(scroller: HTMLElement) {
  let isAtEnd = true;
  scroller.addEventListener(
    "scroll",
    () => (isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PIXELS),
  );
  const growth = new ResizeObserver(() => isAtEnd && scroller.scrollTo({ top: scroller.scrollHeight }));
  onMount(() => [scroller, ...scroller.children].forEach((element) => growth.observe(element)));
  onCleanup(() => growth.disconnect());
}

export function Chat(props: { mission: MissionView; onEarlier: () => void; beforeSending?: () => Promise<unknown> }) {
  const address = addressOf(props.mission);
  const { projectId } = address;
  const assistant = () => ({
    provider: props.mission.assistant.provider ?? "",
    model: props.mission.assistant.model ?? "",
  });
  const [typed, choose] = createSignal<ReturnType<typeof assistant>>();
  const chosen = () => typed() ?? assistant();
  createEffect(on(assistant, () => choose(undefined)));
  const choice = { projectId, chosen, choose };
  let changing: Promise<unknown> = Promise.resolve();
  let scroller: HTMLElement | undefined;

  async function say(message: { text: string; clientId: string; now?: boolean }) {
    await Promise.all([changing, props.beforeSending?.()]);
    await api.sayToMission({ ...address, ...message });
    scroller?.scrollTo({ top: scroller.scrollHeight });
  }
  function change(fields: Pick<Parameters<typeof api.updateMission>[0], "level" | "assistant">) {
    const request = changing.then(() => api.updateMission({ ...address, ...fields }));
    changing = request.catch(() => {});
    attempt(request);
  }
  const saveChoice = () =>
    change({
      assistant: {
        provider: chosen().provider || undefined,
        model: chosen().model.trim() || undefined,
        effort: chosen().provider === assistant().provider ? props.mission.assistant.effort : undefined,
      },
    });
  const lastTurn = () => [props.mission.entries.at(-1) ?? []].flat().flatMap((entry) => ifKind(entry, "turn") ?? [])[0];

  return (
    <section class="chat" aria-label={t.missions.chat}>
      <div class="chat-scroll" tabindex="0" ref={(element) => followEnd((scroller = element))}>
        <ol class="chat-column">
          <Show when={props.mission.earlier > 0}>
            <li>
              <Button onClick={() => props.onEarlier()}>{t.missions.earlier(props.mission.earlier)}</Button>
            </li>
          </Show>
          <For each={props.mission.entries}>{(entry) => <Entry mission={props.mission} entry={entry} />}</For>
        </ol>
      </div>
      <div class="chat-foot chat-column">
        <div class="row chips" role="group" aria-label={t.missions.open}>
          <For each={props.mission.entries.filter(isOpenCard)}>
            {(card) => (
              <Button
                icon={card.kind === "process" ? SquareTerminal : card.state === "proposed" ? Play : GitPullRequest}
                onClick={() => document.getElementById(card.id)?.focus()}
              >
                <span class="truncate">
                  {card.kind === "launch" ? launchTitle(card) : ifKind(card, "process")?.command}
                </span>
              </Button>
            )}
          </For>
          <For each={lastTurn()?.suggestions}>
            {(text) => (
              <Button onClick={() => attempt(say({ text, clientId: lastTurn()?.id ?? newClientId() }))}>
                <span class="truncate">{text}</span>
              </Button>
            )}
          </For>
        </div>
        <Composer
          projectId={projectId}
          name={address.missionId}
          placeholder={t.missions.placeholder}
          working={
            props.mission.working
              ? { steers: props.mission.working.steers, stop: () => api.stopMission(address) }
              : undefined
          }
          onSend={say}
        >
          <Show when={!props.mission.exploration}>
            <LevelSelect value={props.mission.level} onValue={(level) => change({ level })} />
          </Show>
          <div onChange={saveChoice}>
            <AgentChoice choice={choice} />
          </div>
        </Composer>
      </div>
    </section>
  );
}
