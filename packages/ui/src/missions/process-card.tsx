import { Play, Square } from "lucide";
import { createEffect, createSignal, onCleanup, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { SearchInput } from "../kit/fields.tsx";
import { runLooks } from "../kit/looks.tsx";
import { Output, Prose } from "../kit/prose.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { entryAddress, type EntryProps } from "./entry.ts";

/** A browser has few connections, so a process that may run for days holds none. */
const LOOK_EVERY_MS = 1000;

function Log(props: { projectId: string; processId: string; isRunning: boolean }) {
  const [search, setSearch] = createSignal("");
  const input = () => ({ projectId: props.projectId, processId: props.processId, search: search(), limit: 300 });
  const log = useAnswer("readProcessLog", input, { keep: true, whole: true });
  createEffect(() => {
    const timer = props.isRunning ? setInterval(() => document.hidden || log.refetch(), LOOK_EVERY_MS) : undefined;
    onCleanup(() => clearInterval(timer));
  });
  return (
    <div class="stack tight tail">
      <div class="row">
        <SearchInput placeholder={t.cards.searchLog} value={search()} onValue={setSearch} />
      </div>
      <Failure error={log.error} />
      <Output text={log.value?.entries.map(({ text }) => text).join("\n") || t.cards.noOutput} />
    </div>
  );
}

export function ProcessCard(props: EntryProps<"process">) {
  const address = entryAddress(props);
  const process = { projectId: address.projectId, processId: address.entryId };
  const [isOpen, setOpen] = createSignal(false);
  const start = useAction(() =>
    api.startProcess({ ...address, command: props.entry.command }).then(() => setOpen(true)),
  );
  const dismiss = useAction(() => api.dismissProposal(address));
  const stop = useAction(() => api.stopProcess(process));
  const is = (state: typeof props.entry.state) => props.entry.state === state;
  const look = () =>
    is("running") ? runLooks.running : is("proposed") ? runLooks.waiting : props.entry.exitCode ? runLooks.failed : {};
  return (
    <section class="card" aria-label={t.cards.process}>
      <div class="card-head">
        <h2 class="grow">{t.cards.process}</h2>
        <span role="status">
          <Badge {...look()}>
            {props.entry.exitCode === null
              ? t.cards.processStates[props.entry.state]
              : t.cards.exitCode(props.entry.exitCode)}
          </Badge>
        </span>
      </div>
      <div class="card-body stack">
        <pre class="output command">{props.entry.command}</pre>
        <Show when={is("proposed")}>
          <Show when={props.entry.text}>{(why) => <Prose class="quote" text={why()} />}</Show>
          <Note tone="warn">
            <Prose text={t.cards.runsIn(props.entry.folder)} />
          </Note>
          <div class="row">
            <Button kind="primary" icon={Play} busy={start.isBusy()} onClick={() => start.run()}>
              {t.cards.run}
            </Button>
            <Button busy={dismiss.isBusy()} onClick={() => dismiss.run()}>
              {t.common.dismiss}
            </Button>
          </div>
        </Show>
        <Show when={!is("proposed") && !is("dismissed")}>
          <Show when={isOpen()}>
            <Log {...process} isRunning={is("running")} />
          </Show>
          <div class="row">
            <Button aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
              {t.cards.log}
            </Button>
            <Show when={is("running")}>
              <Button icon={Square} busy={stop.isBusy()} onClick={() => stop.run()}>
                {t.missions.stop}
              </Button>
            </Show>
          </div>
        </Show>
      </div>
    </section>
  );
}
