import type { ConnectionKind, ConnectionView } from "@railyard/core/api";
import { Cable } from "lucide";
import { createSignal, Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Loaded, Note } from "../kit/states.tsx";
import { EntryDialog } from "../settings/entry-form.tsx";
import type { Layer } from "../settings/layer.ts";
import { Listing } from "../settings/listing.tsx";
import { t } from "../text/index.ts";
import { SyncButton } from "../trackers/sync-button.tsx";
import { TrackerState } from "../trackers/tracker-state.tsx";
import { AddConnection, entriesFor } from "./connection-form.tsx";
import { ConnectionLog } from "./connection-log.tsx";

const words = t.connections;

function Connection(props: { of: ConnectionView; kind: ConnectionKind | undefined }) {
  const address = () => ({ connectionId: props.of.connectionId });
  const name = () => props.kind?.name ?? props.of.kind;
  const trackedProject = () => props.kind?.role === "tracker" && props.of.projectId;
  const [opened, setOpened] = createSignal<"settings" | "log">();
  const [found, setFound] = createSignal("");
  const test = useAction(
    async () => {
      setFound("");
      setFound((await api.testConnection(address())).message);
    },
    { inline: true },
  );
  const drop = () =>
    confirm({
      title: words.dropTitle(props.of.parked),
      does: words.dropDoes,
      label: words.drop,
      kind: "danger",
      work: () => api.dropOutbox(address()),
    });
  const remove = () =>
    confirm({
      title: words.removeTitle(name()),
      does: words.removeDoes,
      label: t.common.remove,
      kind: "danger",
      work: () => api.removeConnection(address()),
    });
  return (
    <li class="stack">
      <div class="row wrap">
        <span class="medium">{name()}</span>
        <span class="faint truncate">{props.of.target}</span>
        <Badge tone={props.of.paused ? "warn" : "good"}>{props.of.paused ? words.paused : words.on}</Badge>
        <Show when={props.of.pending}>{(count) => <Badge>{words.pending(count())}</Badge>}</Show>
        <Show when={props.of.parked}>{(count) => <Badge tone="bad">{words.parked(count())}</Badge>}</Show>
      </div>
      <Show when={props.of.problem}>
        {(problem) => (
          <Note tone="bad">
            <Prose text={problem()} />
          </Note>
        )}
      </Show>
      <Show when={trackedProject()}>{(projectId) => <TrackerState projectId={projectId()} />}</Show>
      <div class="row wrap" role="group" aria-label={`${name()} ${props.of.target}`}>
        <Show when={!props.of.paused && trackedProject()}>{(projectId) => <SyncButton projectId={projectId()} />}</Show>
        <Button busy={test.isBusy()} onClick={test.run}>
          {words.test}
        </Button>
        <Button onClick={() => setOpened("log")}>{words.log}</Button>
        <Button onClick={() => setOpened("settings")}>{words.edit}</Button>
        <Show when={props.of.pending + props.of.parked > 0}>
          <Button onClick={() => attempt(api.retryOutbox(address()))}>{words.retry}</Button>
        </Show>
        <Show when={props.of.parked > 0}>
          <Button onClick={drop}>{words.drop}</Button>
        </Show>
        <Button onClick={() => attempt(api.updateConnection({ ...address(), paused: !props.of.paused }))}>
          {props.of.paused ? words.resume : words.pause}
        </Button>
        <Button onClick={remove}>{t.common.remove}</Button>
      </div>
      <Failure error={test.error()} />
      <Show when={found()}>
        <Note role="status">{found()}</Note>
      </Show>
      <Show when={opened() === "log"}>
        <ConnectionLog {...address()} name={name()} onClose={() => setOpened(undefined)} />
      </Show>
      <Show when={opened() === "settings"}>
        <EntryDialog
          title={words.settingsOf(name())}
          entries={entriesFor(props.kind, props.of)}
          save={(changes) => api.updateConnection({ ...address(), changes })}
          onClose={() => setOpened(undefined)}
        />
      </Show>
    </li>
  );
}

export function Connections(props: { layer: Layer }) {
  const { projectId } = props.layer;
  const list = useAnswer("listConnections", () => ({}), { rowKey: "connectionId" });
  const [isAdding, setAdding] = createSignal(false);
  return (
    <Loaded answer={list}>
      {(found) => {
        const own = () => found().connections.filter((one) => one.projectId === (projectId ?? null));
        return (
          <>
            <Listing words={words} icon={Cable} each={own()} onAdd={() => setAdding(true)}>
              {(one) => <Connection of={one} kind={found().kinds.find(({ id }) => id === one.kind)} />}
            </Listing>
            <Show when={isAdding()}>
              <AddConnection
                projectId={projectId}
                kinds={found().kinds.filter(({ needsProject }) => projectId || !needsProject)}
                onClose={() => setAdding(false)}
              />
            </Show>
          </>
        );
      }}
    </Loaded>
  );
}
