import type { Chapter } from "@railyard/core/api";
import { ChevronDown, ChevronRight, History } from "lucide";
import { createSignal, For, onMount, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useQueryValue } from "../data/query.ts";
import { LineCounts } from "../diff/file-card.tsx";
import { visible } from "../diff/lines.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Ago } from "../kit/figures.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { type FileAddress, useCodeAddress } from "./address.ts";
import { Change } from "./change.tsx";
import { Gaps, outcomeLooks } from "./parts.tsx";

function ChapterCard(props: { address: FileAddress; chapter: Chapter; beginsOpen: boolean; isSought: boolean }) {
  const { chapter, address } = props;
  const { projectId, repositoryId } = address;
  const { href } = useCodeAddress();
  const [isOpen, setOpen] = createSignal(props.beginsOpen);
  const otherName = () => (chapter.path === address.path ? chapter.oldPath : chapter.path);
  let card: HTMLLIElement | undefined;
  onMount(() => props.isSought && requestAnimationFrame(() => card?.scrollIntoView({ block: "nearest" })));
  return (
    <li class="card chapter" ref={card}>
      <div class="chapter-head">
        <Button
          kind="quiet"
          icon={isOpen() ? ChevronDown : ChevronRight}
          label={t.code.patchOf(chapter.title)}
          aria-expanded={isOpen()}
          onClick={() => setOpen(!isOpen())}
        />
        <div class="stack tight grow">
          <div class="row wrap">
            <h3>{chapter.title}</h3>
            <Show when={chapter.kind !== "work" && chapter.kind}>
              {(kind) => <Badge>{t.code.kinds[kind()]}</Badge>}
            </Show>
            <span class="push">
              <Badge {...outcomeLooks[chapter.outcome]}>{t.code.outcomes[chapter.outcome]}</Badge>
            </span>
          </div>
          <p class="facts small">
            <span>{t.diff.statuses[chapter.status]}</span>
            <Show when={otherName()}>
              {(path) => (
                <a class="link" href={href({ repo: repositoryId, path: path(), view: "story" })}>
                  {visible(chapter.oldPath === null ? chapter.path : t.code.renamed(chapter.oldPath, chapter.path))}
                </a>
              )}
            </Show>
            <Show when={!chapter.binary}>
              <LineCounts added={chapter.added} removed={chapter.removed} />
            </Show>
            <For each={chapter.specs}>
              {({ id, title }) => (
                <a class="link" href={paths.spec(projectId, id)}>
                  {t.code.spec(id, title === chapter.title ? "" : title)}
                </a>
              )}
            </For>
            <a class="link" href={paths.run({ projectId, runId: chapter.runId })}>
              {t.code.run}
            </a>
            <a class="link" href={paths.delivery({ projectId, deliveryId: chapter.deliveryId })}>
              {t.code.delivery}
            </a>
            <Ago at={chapter.at} />
          </p>
        </div>
      </div>
      <Show when={isOpen()}>
        <Change address={{ ...address, path: chapter.path, runId: chapter.runId }} />
      </Show>
    </li>
  );
}

/** Oldest first. The change of the delivery or run that the reader came from is open, or else the latest. */
export function Story(props: { address: FileAddress }) {
  const story = useAnswer("getFileStory", () => props.address, { rowKey: "runId" });
  const [delivery] = useQueryValue("delivery");
  const [run] = useQueryValue("run");
  return (
    <Loaded answer={story}>
      {(found) => {
        const sought = () =>
          found().chapters.find(({ runId }) => runId === run()) ??
          found().chapters.findLast(({ deliveryId }) => deliveryId === delivery());
        return (
          <>
            <Gaps of={found().partial} />
            <Show
              when={found().chapters.length > 0}
              fallback={<Empty icon={History} title={t.code.noStory} text={t.code.noStoryHint} />}
            >
              <ol class="stack" aria-label={t.code.storyOf(props.address.path)}>
                <For each={found().chapters}>
                  {(chapter) => (
                    <ChapterCard
                      address={props.address}
                      chapter={chapter}
                      isSought={chapter === sought()}
                      beginsOpen={chapter === (sought() ?? found().chapters.at(-1))}
                    />
                  )}
                </For>
              </ol>
            </Show>
          </>
        );
      }}
    </Loaded>
  );
}
