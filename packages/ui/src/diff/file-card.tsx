import type { ChangedFile } from "@railyard/core/api";
import { ChevronDown, ChevronRight, History } from "lucide";
import { Match, Show, Switch } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button, LinkButton } from "../kit/button.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import type { Comments } from "./comments.ts";
import { FIRST_LINES, Hunks } from "./hunks.tsx";
import { visible } from "./lines.ts";

/** What the reader has done to a file. It outlasts the file's elements. */
export interface FileView {
  folded?: boolean;
  loaded?: boolean;
  limit?: number;
}

export const LineCounts = (props: { added: number; removed: number }) => (
  <span class="row small figure line-counts">
    <span class="toned" data-tone="good">
      +{props.added}
    </span>
    <span class="toned" data-tone="bad">
      −{props.removed}
    </span>
  </span>
);

interface Props {
  file: ChangedFile;
  source: { projectId: string; deliveryId: string; snapshot?: string; since?: "base" | "previous" };
  /** The address of its story. */
  story: string;
  view: FileView;
  onView: (change: FileView) => void;
  comments: Comments | undefined;
}

export function FileCard(props: Props) {
  const single = useAnswer("listChanges", () =>
    props.view.loaded ? { ...props.source, path: props.file.path } : undefined,
  );
  const hunks = () => props.file.hunks ?? single.value?.files[0]?.hunks;
  const limit = () => props.view.limit ?? FIRST_LINES;
  const name = () => visible([props.file.oldPath, props.file.path].filter(Boolean).join(" → "));
  return (
    <section class="card file" aria-label={props.file.path}>
      <div class="file-head row">
        <Button
          kind="quiet"
          icon={props.view.folded ? ChevronRight : ChevronDown}
          label={t.diff.fold(props.file.path)}
          aria-expanded={!props.view.folded}
          onClick={() => props.onView({ folded: !props.view.folded })}
        />
        <code class="truncate medium" title={name()}>
          {name()}
        </code>
        <Show when={props.file.status !== "modified"}>
          <Badge>{t.diff.statuses[props.file.status]}</Badge>
        </Show>
        <Show when={props.file.mode}>{(mode) => <Badge>{t.diff.modes[mode()] ?? mode()}</Badge>}</Show>
        <span class="push">
          <LineCounts added={props.file.added} removed={props.file.removed} />
        </span>
        <LinkButton kind="quiet" icon={History} label={t.code.storyOf(props.file.path)} href={props.story} />
      </div>
      <Switch>
        <Match when={props.view.folded}>{null}</Match>
        <Match when={hunks()}>
          {(text) => (
            <Hunks
              path={props.file.path}
              hunks={text()}
              limit={limit()}
              onMore={() => props.onView({ limit: limit() + 5 * FIRST_LINES })}
              comments={props.comments}
            />
          )}
        </Match>
        <Match when={props.file.binary}>
          <p class="file-note faint">{t.diff.binary}</p>
        </Match>
        <Match when={hunks() === ""}>
          <p class="file-note faint">
            {props.file.status === "added" || props.file.status === "removed" ? t.diff.emptyFile : t.diff.sameContent}
          </p>
        </Match>
        <Match when={hunks() === null}>
          <Prose class="file-note faint" text={t.diff.tooLarge} />
        </Match>
        <Match when={hunks() === undefined}>
          <p class="file-note faint">
            {t.diff.large}{" "}
            <Button
              busy={single.isFetching}
              onClick={() => (props.view.loaded ? single.refetch() : props.onView({ loaded: true }))}
            >
              {t.diff.load}
            </Button>
          </p>
          <Failure error={single.error} />
        </Match>
      </Switch>
    </section>
  );
}
