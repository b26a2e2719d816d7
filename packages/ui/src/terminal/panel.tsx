import type { Terminal } from "@railyard/core/api";
import { useParams } from "@solidjs/router";
import { ChevronDown, Ear, FolderGit2, GitBranch, Hand, Maximize2, Minimize2, Plus, SquareTerminal, X } from "lucide";
import { createEffect, createResource, createSignal, For, on, Show } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { useProjects } from "../data/projects.ts";
import { Button } from "../kit/button.tsx";
import { Icon } from "../kit/icon.tsx";
import { Menu } from "../kit/menu.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { Screen } from "./screen.tsx";
import { chosenTerminal, hidePanel, isForScreenReader, setForScreenReader, showTerminal, summons } from "./state.ts";
import { HandBackButton } from "./takeover.tsx";
import "./terminal.css";

const iconOf = ({ isTakeover, runId }: Terminal) => (isTakeover ? Hand : runId ? GitBranch : FolderGit2);

/** The terminals of one project, below whatever page is open. */
export default function TerminalPanel(props: { projectId: string }) {
  const params = useParams();
  const projects = useProjects();
  const answer = useAnswer("listTerminals", () => ({ projectId: props.projectId }));
  const all = () => answer.value?.terminals ?? [];
  const current = () => all().find(({ id }) => id === chosenTerminal()) ?? all().at(-1);
  const [isTall, setTall] = createSignal(false);
  // xterm.js measures its cells once.
  const [font] = createResource(() => document.fonts.load('13px "JetBrains Mono Variable"').catch(() => []));
  let tabs!: HTMLUListElement;

  const open = useAction(async (place: { repositoryId?: string; runId?: string } = {}) =>
    showTerminal((await api.openTerminal({ projectId: props.projectId, ...place })).id),
  );
  // Whoever opens an empty panel wants a shell. A reload opens none.
  const wantsShell = summons() > 0 && !chosenTerminal();
  createEffect(
    on(
      () => answer.value !== undefined,
      (isKnown, wasKnown, isDone?: boolean) => {
        if (isKnown && !wasKnown && !isDone && wantsShell && all().length === 0) open.run();
        return isDone || isKnown;
      },
    ),
  );

  createEffect(
    on(
      () => current()?.id,
      () => setTimeout(() => tabs.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" })),
    ),
  );

  const repositories = () => projects.find(props.projectId)?.repositories ?? [];
  const more = () => [
    params.runId !== undefined && {
      title: t.terminal.inWorktree,
      icon: GitBranch,
      run: () => open.run({ runId: params.runId }),
    },
    ...repositories().map(({ id, name }) => ({
      title: t.terminal.inRepository(name),
      icon: FolderGit2,
      run: () => open.run({ repositoryId: id }),
    })),
    {
      title: isForScreenReader() ? t.terminal.readerOff : t.terminal.readerOn,
      icon: Ear,
      run: () => setForScreenReader(!isForScreenReader()),
    },
  ];

  return (
    <section class="terminal-panel" classList={{ tall: isTall() }} aria-label={t.terminal.title}>
      <div class="terminal-bar row">
        <ul class="terminal-tabs row" ref={tabs}>
          <For each={all()}>
            {(terminal) => (
              <li class="row" classList={{ current: terminal.id === current()?.id }}>
                <button
                  type="button"
                  class="row"
                  title={terminal.folder}
                  aria-current={terminal.id === current()?.id}
                  onClick={() => showTerminal(terminal.id)}
                >
                  <Icon icon={iconOf(terminal)} />
                  <span class="truncate">{t.terminal.name(terminal)}</span>
                </button>
                <Button
                  kind="quiet"
                  icon={X}
                  label={t.terminal.close(t.terminal.name(terminal))}
                  onClick={() => attempt(api.closeTerminal({ terminalId: terminal.id }))}
                />
              </li>
            )}
          </For>
        </ul>
        <Button kind="quiet" icon={Plus} label={t.terminal.new} busy={open.isBusy()} onClick={() => open.run()} />
        <span class="grow" />
        <span class="faint terminal-hint wide-only">{t.terminal.wayOut}</span>
        <Show when={current()?.isTakeover && current()?.runId}>
          {(runId) => <HandBackButton run={{ projectId: props.projectId, runId: runId() }} />}
        </Show>
        <Menu label={t.terminal.more} items={more()} />
        <Button
          class="wide-only"
          kind="quiet"
          icon={isTall() ? Minimize2 : Maximize2}
          label={isTall() ? t.terminal.shrink : t.terminal.enlarge}
          onClick={() => setTall(!isTall())}
        />
        <Button kind="quiet" icon={ChevronDown} label={t.terminal.hide} onClick={hidePanel} />
      </div>
      <Loaded answer={answer}>
        {() => (
          <Show
            when={current()}
            fallback={
              <Empty icon={SquareTerminal} title={t.terminal.empty}>
                <Button busy={open.isBusy()} onClick={() => open.run()}>
                  {t.terminal.openShell}
                </Button>
              </Empty>
            }
          >
            {(terminal) => (
              <>
                <Show when={font.state === "ready" && terminal().id} keyed>
                  {(id) => (
                    <Screen
                      terminalId={id}
                      isRunning={current()?.state === "running"}
                      onLeave={() => tabs.querySelector<HTMLElement>('[aria-current="true"]')?.focus()}
                    />
                  )}
                </Show>
                <div role="status">
                  <Show when={terminal().state === "exited"}>
                    <p class="terminal-end faint">{t.terminal.ended(terminal())}</p>
                  </Show>
                </div>
              </>
            )}
          </Show>
        )}
      </Loaded>
    </section>
  );
}
