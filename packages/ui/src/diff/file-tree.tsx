import type { ChangedFile } from "@railyard/core/api";
import { createVirtualizer } from "@tanstack/solid-virtual";
import { File, FileMinus, FilePlus, FileSymlink, Folder, FolderOpen } from "lucide";
import { createMemo, createSignal, For, Show } from "solid-js";
import { Icon, type Look } from "../kit/icon.tsx";
import { t } from "../text/index.ts";
import { treeRows } from "./tree-rows.ts";

const ROW_PX = 28;

const LOOKS: Record<ChangedFile["status"], Look> = {
  added: { icon: FilePlus, tone: "good" },
  removed: { icon: FileMinus, tone: "bad" },
  renamed: { icon: FileSymlink, tone: "plain" },
  modified: { icon: File, tone: "plain" },
};

export function FileTree(props: {
  files: readonly ChangedFile[];
  current: string | undefined;
  onChoose: (path: string) => void;
}) {
  const [folded, setFolded] = createSignal<string[]>([]);
  const statuses = createMemo(() => new Map(props.files.map(({ path, status }) => [path, status])));
  const rows = createMemo(() => treeRows([...statuses().keys()], (folder) => folded().includes(folder)));
  const fold = (path: string) =>
    setFolded(folded().includes(path) ? folded().filter((other) => other !== path) : [...folded(), path]);
  let frame: HTMLElement | undefined;
  const list = createVirtualizer({
    get count() {
      return rows().length;
    },
    getScrollElement: () => frame ?? null,
    estimateSize: () => ROW_PX,
    overscan: 10,
  });
  return (
    <nav class="file-tree wide-only" aria-label={t.diff.tree} ref={frame}>
      <ul class="virtual" style={{ height: `${list.getTotalSize()}px` }}>
        <For each={list.getVirtualItems()}>
          {(item) => (
            <Show when={rows()[item.index]}>
              {(row) => {
                const status = () => statuses().get(row().path) ?? "modified";
                const isOpen = () => !folded().includes(row().path);
                return (
                  <li style={{ top: `${item.start}px`, height: `${ROW_PX}px` }}>
                    <button
                      type="button"
                      class="row"
                      style={{ "--depth": row().depth }}
                      title={row().path}
                      aria-expanded={row().isFolder ? isOpen() : undefined}
                      aria-current={row().path === props.current || undefined}
                      onClick={() => (row().isFolder ? fold(row().path) : props.onChoose(row().path))}
                    >
                      <Show
                        when={row().isFolder}
                        fallback={<Icon {...LOOKS[status()]} label={t.diff.statuses[status()]} />}
                      >
                        <Icon icon={isOpen() ? FolderOpen : Folder} tone="plain" />
                      </Show>
                      <span class="truncate">{row().name}</span>
                    </button>
                  </li>
                );
              }}
            </Show>
          )}
        </For>
      </ul>
    </nav>
  );
}
