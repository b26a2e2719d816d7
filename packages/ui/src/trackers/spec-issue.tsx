import type { Spec, SpecIssue } from "@railyard/core/api";
import { For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Prose } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { SyncButton } from "./sync-button.tsx";

const words = t.trackers;
const TONES: Partial<Record<SpecIssue["state"], "good" | "warn" | "bad">> = {
  synced: "good",
  differs: "warn",
  parked: "bad",
  paused: "warn",
  gone: "warn",
};

const addressOf = ({ projectId, id }: Spec) => ({ projectId, specId: id });

/** A row of a spec's properties. */
export function IssueFact(props: { spec: Spec }) {
  const answer = useAnswer("getSpecIssue", () => addressOf(props.spec));
  const create = useAction(() => api.createSpecIssue(addressOf(props.spec)));
  return (
    <Show when={Boolean(answer.value?.tracker ?? answer.value?.issue) && answer.value}>
      {(found) => (
        <>
          <dt>{words.issue}</dt>
          <dd class="row wrap">
            <Show when={found().issue}>
              {(issue) => (
                <a class="link truncate" href={issue().url} title={issue().statusName} target="_blank" rel="noreferrer">
                  {issue().key}
                </a>
              )}
            </Show>
            <Show when={found().state !== "local"}>
              <Badge tone={TONES[found().state]}>{words.states[found().state]}</Badge>
            </Show>
            <Show when={["local", "gone", "disconnected"].includes(found().state) && found().tracker}>
              {(tracker) => (
                <Button busy={create.isBusy()} onClick={() => create.run()}>
                  {words.create(tracker())}
                </Button>
              )}
            </Show>
            <Show when={found().state === "parked"}>
              <SyncButton projectId={props.spec.projectId} />
            </Show>
          </dd>
        </>
      )}
    </Show>
  );
}

export function IssueNotes(props: { spec: Spec }) {
  const answer = useAnswer("getSpecIssue", () => addressOf(props.spec));
  return (
    <For each={answer.value?.notes}>
      {(note) => (
        <Note tone="warn">
          <Prose text={note} />
        </Note>
      )}
    </For>
  );
}
