import type { ChangedFile } from "@railyard/core/api";
import { FileDiff } from "lucide";
import { createMemo, createSignal, For, onMount, Show } from "solid-js";
import { createStore } from "solid-js/store";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useQueryValue } from "../data/query.ts";
import { Badge } from "../kit/badge.tsx";
import { optionsOf, SearchInput, Segments } from "../kit/fields.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import type { Comments } from "./comments.ts";
import { FileCard, type FileView, LineCounts } from "./file-card.tsx";
import { FileTree } from "./file-tree.tsx";
import { FIRST_LINES } from "./hunks.tsx";
import { useNearView } from "./near-view.tsx";
import "./diff.css";

const LINE_PX = 20;
const HEAD_PX = 41;
const NOTE_PX = 52;
/** Files are watched in groups, so that thousands of them cost the browser only a few hundred elements. */
const GROUP = 20;

function guessedHeight({ hunks }: ChangedFile) {
  const lines = hunks ? hunks.split("\n", FIRST_LINES).length : 0;
  return HEAD_PX + (lines > 0 ? lines * LINE_PX : NOTE_PX);
}

interface Props {
  address: { projectId: string; deliveryId: string; snapshot?: string };
  /** For the links to the files' stories. */
  origin: { repo: string | undefined; run?: string };
  /** It is a later generation, so its own changes can be shown apart. */
  isRevision?: boolean;
  comments?: Comments;
}

function Files(props: Props & { files: readonly ChangedFile[]; since: "base" | "previous" }) {
  const NearView = useNearView();
  const [views, setViews] = createStore<Record<string, FileView>>({});
  const [current, setCurrent] = useQueryValue("file");
  const [sought, setSought] = createSignal<number>();
  const groups = createMemo(() =>
    Array.from({ length: Math.ceil(props.files.length / GROUP) }, (_, index) =>
      props.files.slice(index * GROUP, (index + 1) * GROUP),
    ),
  );

  function reveal(path: string | undefined) {
    const index = props.files.findIndex((file) => file.path === path);
    if (index < 0) return;
    setSought(index);
    document.getElementById(`file-${index}`)?.scrollIntoView();
  }
  function choose(path: string | undefined) {
    if (path === undefined) return;
    setCurrent(path);
    reveal(path);
  }
  const step = (by: number) => () =>
    choose(props.files[props.files.findIndex(({ path }) => path === current()) + by]?.path);
  onMount(() => reveal(current()));
  useCommands(() => [
    { title: t.diff.nextFile, keys: "j", keysOnly: true, run: step(1) },
    { title: t.diff.previousFile, keys: "k", keysOnly: true, run: step(-1) },
  ]);

  return (
    <div class="diff">
      <FileTree files={props.files} current={current()} onChoose={choose} />
      <div class="files">
        <For each={groups()} fallback={<p class="faint">{t.diff.noMatch}</p>}>
          {(group, groupIndex) => (
            <NearView
              wanted={Math.floor((sought() ?? -1) / GROUP) === groupIndex()}
              guessedHeight={group.reduce((sum, file) => sum + guessedHeight(file) + 16, 0)}
            >
              <For each={group}>
                {(file, index) => (
                  <NearView
                    id={`file-${groupIndex() * GROUP + index()}`}
                    wanted={sought() === groupIndex() * GROUP + index()}
                    guessedHeight={guessedHeight(file) + 16}
                  >
                    <FileCard
                      file={file}
                      source={{ ...props.address, since: props.since }}
                      story={paths.code(props.address.projectId, {
                        ...props.origin,
                        path: file.path,
                        view: "story",
                        delivery: props.address.deliveryId,
                      })}
                      view={views[`/${file.path}`] ?? {}}
                      onView={(change) => setViews(`/${file.path}`, change)}
                      comments={props.comments}
                    />
                  </NearView>
                )}
              </For>
            </NearView>
          )}
        </For>
      </div>
    </div>
  );
}

export function Diff(props: Props) {
  const [chosen, setSince] = useQueryValue("since", ["previous"]);
  const since = () => chosen() ?? "base";
  const [filter, setFilter] = createSignal("");
  const changes = useAnswer("listChanges", () => ({ ...props.address, since: since() }), { keep: true, whole: true });
  const all = () => changes.value?.files ?? [];
  const matching = createMemo(() =>
    all().filter(({ path }) => path.toLowerCase().includes(filter().trim().toLowerCase())),
  );
  const sum = (side: "added" | "removed") => all().reduce((total, file) => total + file[side], 0);
  return (
    <section class="stack" aria-label={t.diff.title}>
      <Loaded answer={changes}>
        {(found) => (
          <>
            <div class="row wrap diff-bar">
              <h2 class="heading">{t.diff.title}</h2>
              <span class="faint">{t.diff.files(all().length)}</span>
              <LineCounts added={sum("added")} removed={sum("removed")} />
              <Show when={!found().verified && all().length > 0}>
                <Badge tone="warn">{t.status.unverified}</Badge>
              </Show>
              <span class="row push">
                <Show when={props.isRevision}>
                  <Segments
                    label={t.diff.since}
                    options={optionsOf(t.diff.sinceOptions)}
                    value={since()}
                    onValue={(next) => setSince(next === "base" ? undefined : next)}
                  />
                </Show>
                <Show when={all().length > 5}>
                  <SearchInput placeholder={t.diff.filter} value={filter()} onValue={setFilter} />
                </Show>
              </span>
            </div>
            <Show when={all().length > 0} fallback={<Empty icon={FileDiff} title={t.diff.empty} />}>
              <Files {...props} files={matching()} since={since()} />
            </Show>
          </>
        )}
      </Loaded>
    </section>
  );
}
