import type { LogEntry, RunDetail } from "@railyard/core/api";
import { ArrowDownToLine, LocateFixed } from "lucide";
import { createEffect, createMemo, For, on, onMount, Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { useQueryValue } from "../data/query.ts";
import { Button } from "../kit/button.tsx";
import { SearchInput, Select } from "../kit/fields.tsx";
import { Failure, Loaded, Loading } from "../kit/states.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { stepName } from "./live-step.ts";
import { LogLine } from "./log-line.tsx";
import { useLogWindow } from "./log-window.ts";
import "./log.css";

const AT_THE_END_PX = 24;

type Address = { projectId: string; runId: string };

function Matches(props: { address: Address; search: string; onShow: (entry: LogEntry) => void }) {
  const found = useAnswer("pageLog", () => ({ ...props.address, search: props.search }), { keep: true });
  return (
    <div class="log" role="region" aria-label={t.log.search} tabindex="0">
      <Loaded answer={found}>
        {(page) => (
          <>
            <p class="log-edge faint" role="status">
              {page().entries.length > 0
                ? t.log.matches(page().entries.length, page().earlier !== null)
                : t.log.noMatch}
            </p>
            <For each={page().entries}>
              {(entry) => (
                <LogLine entry={entry} search={props.search}>
                  <Button kind="quiet" icon={LocateFixed} label={t.log.showInLog} onClick={() => props.onShow(entry)} />
                </LogLine>
              )}
            </For>
          </>
        )}
      </Loaded>
    </div>
  );
}

export function Log(props: { run: RunDetail }) {
  const address = { projectId: props.run.projectId, runId: props.run.runId };
  const log = useLogWindow(address, () => `${props.run.status} ${props.run.steps.length}`);
  const [search, setSearch] = useQueryValue("q");
  const [wanted, setWanted] = useQueryValue("attempt");
  let frame: HTMLDivElement | undefined;
  let searchBox: HTMLInputElement | undefined;
  const lineOf = (entry: LogEntry | undefined) => document.getElementById(`line-${entry?.id}`);

  let lastTop = 0;
  function scrollTo(top: number) {
    frame?.scrollTo(0, top);
    lastTop = frame?.scrollTop ?? 0;
  }
  /** Only the user's own scrolling starts or stops following. */
  function scrolled({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    const isAtTheEnd = scrollHeight - scrollTop - clientHeight < AT_THE_END_PX;
    if (scrollTop > lastTop && isAtTheEnd) log.setFollowing(!log.isPaused());
    else if (scrollTop < lastTop && !isAtTheEnd) log.setFollowing(false);
    lastTop = scrollTop;
  }

  /** It was the last line when it was shown, so it can reach the top only once more have come. */
  let sought: LogEntry | undefined;
  const scrollToLine = (entry: LogEntry) => {
    // A step's heading sticks, so its own place says nothing.
    const above = lineOf(entry)?.previousElementSibling as HTMLElement | null;
    scrollTo((above ? above.offsetTop + above.offsetHeight : 0) - (entry.type === "step" ? -8 : 80));
  };
  async function show(entry: LogEntry | undefined) {
    await log.open(entry?.id);
    sought = entry;
    lineOf(entry)?.classList.add("sought");
    if (entry) scrollToLine(entry);
  }
  async function showAttempt(number: string | undefined) {
    const step = props.run.steps.find(({ attempt }) => `${attempt}` === number);
    if (!step) return show(undefined);
    const { entries } = await api.pageLog({ ...address, type: "step", limit: 1000 });
    return show(entries.find(({ at, stepId }) => stepId === step.stepId && at >= step.startedAt));
  }
  /** What is being read stays where it is, whatever comes or goes above it. */
  async function keepingInPlace(entry: LogEntry | undefined, change: () => unknown) {
    const before = (lineOf(entry)?.offsetTop ?? 0) - (frame?.scrollTop ?? 0);
    await change();
    scrollTo((lineOf(entry)?.offsetTop ?? 0) - before);
  }

  createEffect(on(wanted, (number) => attempt(showAttempt(number))));
  createEffect(
    on([log.entries, search], () => {
      if (log.isFollowing()) scrollTo(frame?.scrollHeight ?? 0);
      else if (sought) scrollToLine(sought);
      sought = undefined;
    }),
  );
  onMount(() => frame?.closest("section")?.scrollIntoView({ block: "nearest" }));
  useCommands(() => [{ title: t.log.search, keys: "/", keysOnly: true, run: () => searchBox?.focus() }]);

  /** The step of the first line, if the window begins in the middle of it. */
  const continued = createMemo(() => {
    const first = log.entries()?.[0];
    return first?.type === "step" ? undefined : first?.stepId;
  });

  return (
    <section class="log-panel card" aria-label={t.log.title}>
      <div class="card-head">
        <SearchInput ref={searchBox} placeholder={t.log.search} value={search() ?? ""} onValue={setSearch} />
        <Select
          class="fit wide-only"
          aria-label={t.log.goToStep}
          value={wanted() ?? ""}
          onValue={setWanted}
          options={[
            ["", t.log.goToStep],
            ...props.run.steps.map(({ attempt, stepId }) => [`${attempt}`, `${attempt}. ${stepName(stepId)}`] as const),
          ]}
        />
        <Button
          icon={ArrowDownToLine}
          aria-pressed={log.isFollowing()}
          onClick={() =>
            log.isFollowing() ? log.setFollowing(false) : wanted() ? setWanted(undefined) : attempt(show(undefined))
          }
        >
          {t.log.follow}
        </Button>
      </div>
      <Failure error={log.error()} />
      <Show when={search()}>
        {(text) => (
          <Matches
            address={address}
            search={text()}
            onShow={(entry) => {
              setSearch(undefined);
              attempt(show(entry));
            }}
          />
        )}
      </Show>
      <div
        class="log"
        role="log"
        aria-live="off"
        aria-label={t.log.title}
        tabindex="0"
        hidden={Boolean(search())}
        ref={frame}
        onScroll={(event) => scrolled(event.currentTarget)}
      >
        <Show when={log.entries()} fallback={<Loading />}>
          {(entries) => (
            <>
              <Show when={log.hasEarlier()}>
                <p class="log-edge">
                  <Button onClick={() => void keepingInPlace(entries()[0], log.showEarlier)}>{t.log.earlier}</Button>
                </p>
              </Show>
              <Show when={continued()}>
                {(stepId) => (
                  <div class="log-line" data-type="step">
                    <span />
                    <span />
                    {t.log.continued(stepName(stepId()))}
                  </div>
                )}
              </Show>
              <For each={entries()} fallback={<p class="log-edge faint">{t.log.empty}</p>}>
                {(entry) => <LogLine entry={entry} />}
              </For>
              <Show when={log.isPaused()}>
                <p class="log-edge">
                  <Button onClick={() => void keepingInPlace(entries().at(-1), log.showLater)}>{t.log.later}</Button>
                </p>
              </Show>
            </>
          )}
        </Show>
      </div>
    </section>
  );
}
