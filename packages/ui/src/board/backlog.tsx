import { priorities, specStatuses } from "@railyard/core/api";
import { createVirtualizer } from "@tanstack/solid-virtual";
import { FileText, Plus, SearchX, Upload } from "lucide";
import { useSearchParams } from "@solidjs/router";
import { createEffect, createMemo, For, on, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useQueryValue } from "../data/query.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { optionsOf, SearchInput, Select } from "../kit/fields.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { useDropPlace } from "./drag.ts";
import { PendingWritings } from "./pending-writings.tsx";
import { SpecRow } from "./spec-row.tsx";
import type { Board } from "./use-board.ts";

const PAGE = 100;
const ROW_REM = 2.5;

/** The specs that match. Only the rows in view exist, and only their pages are fetched. */
export function Backlog(props: { board: Board }) {
  const { board } = props;
  const [, setQuery] = useSearchParams();
  const [text, setText] = useQueryValue("q");
  const [status, setStatus] = useQueryValue("status", [...specStatuses, "any"]);
  const [priority, setPriority] = useQueryValue("priority", priorities);
  const [label, setLabel] = useQueryValue("label");
  const filter = createMemo(() => {
    const chosen = status() ?? "open";
    return {
      projectId: board.projectId,
      text: text(),
      status: chosen === "any" ? undefined : chosen,
      priority: priority(),
      label: label(),
    } as const;
  });
  const isFiltered = () => Boolean(text() ?? status() ?? priority() ?? label());

  let frame: HTMLDivElement | undefined;
  let search: HTMLInputElement | undefined;
  const first = useAnswer("searchSpecs", () => ({ ...filter(), limit: PAGE }), { keep: true });
  const rows = createVirtualizer({
    get count() {
      return first.value?.total ?? 0;
    },
    getScrollElement: () => frame ?? null,
    estimateSize: () => ROW_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize),
    overscan: 8,
  });
  // The rows in view lie in at most two pages: an even one and an odd one.
  const pages = [0, 1].map((parity) => {
    const page = createMemo(() =>
      [rows.getVirtualItems()[0], rows.getVirtualItems().at(-1)]
        .map((row) => Math.floor((row?.index ?? 0) / PAGE))
        .find((one) => one % 2 === parity),
    );
    return useAnswer("searchSpecs", () =>
      page() ? { ...filter(), limit: PAGE, offset: (page() ?? 0) * PAGE } : undefined,
    );
  });
  const specAt = (index: number) =>
    (index < PAGE ? first : pages[Math.floor(index / PAGE) % 2])?.value?.specs[index % PAGE];
  createEffect(on(filter, () => frame?.scrollTo(0, 0), { defer: true }));

  const place = useDropPlace(
    () => true,
    (specId) => board.railOf(specId) && board.assign(specId, null),
  );
  useCommands(() => [{ title: t.board.focusSearch, keys: "/", keysOnly: true, run: () => search?.focus() }]);

  return (
    <section class="backlog" aria-label={t.board.specs} ref={place.ref}>
      <div class="backlog-filters row">
        <SearchInput ref={search} placeholder={t.board.search} value={text() ?? ""} onValue={setText} />
        <Select
          class="fit"
          aria-label={t.board.filters.status}
          value={status() ?? ""}
          onValue={setStatus}
          options={[["", t.board.open], ...optionsOf(t.status.spec), ["any", t.board.anyStatus]]}
        />
        <Select
          class="fit"
          aria-label={t.board.filters.priority}
          value={priority() ?? ""}
          onValue={setPriority}
          options={[["", t.board.anyPriority], ...optionsOf(t.status.priority)]}
        />
        <Select
          class="fit"
          aria-label={t.board.filters.label}
          value={label() ?? ""}
          onValue={setLabel}
          options={[["", t.board.anyLabel], ...(board.answer.value?.labels ?? []).map((one) => [one, one] as const)]}
        />
      </div>
      <PendingWritings projectId={board.projectId} />
      <div class="backlog-rows" ref={frame}>
        <Loaded answer={first}>
          {(found) => (
            <Show
              when={found().total > 0}
              fallback={
                <Show
                  when={isFiltered()}
                  fallback={
                    <Empty icon={FileText} title={t.board.noSpecs} text={t.board.noSpecsText}>
                      <LinkButton kind="primary" icon={Plus} href={paths.spec(board.projectId, "new")}>
                        {t.board.writeSpec}
                      </LinkButton>
                      <LinkButton icon={Upload} href={paths.import(board.projectId)}>
                        {t.imports.importBacklog}
                      </LinkButton>
                    </Empty>
                  }
                >
                  <Empty icon={SearchX} title={t.board.noMatch}>
                    <Button onClick={() => setQuery({ q: null, status: null, priority: null, label: null })}>
                      {t.board.clearFilters}
                    </Button>
                  </Empty>
                </Show>
              }
            >
              <ul class="virtual" style={{ height: `${rows.getTotalSize()}px` }}>
                <For each={rows.getVirtualItems()}>
                  {(row) => (
                    <li
                      aria-setsize={found().total}
                      aria-posinset={row.index + 1}
                      style={{ top: `${row.start}px`, height: `${row.size}px` }}
                    >
                      <Show when={specAt(row.index)}>{(spec) => <SpecRow board={board} spec={spec()} />}</Show>
                    </li>
                  )}
                </For>
              </ul>
            </Show>
          )}
        </Loaded>
      </div>
      <p class="backlog-total faint small" role="status">
        {first.value && t.board.total(first.value.total)}
      </p>
    </section>
  );
}
