import { createMemo, For, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import type { Spans } from "./colours.ts";
import { CommentBox } from "./comment-box.tsx";
import { anchorOf, type Comments, keyOf, MAX_COMMENTS } from "./comments.ts";
import { type Line, linesOf, visible } from "./lines.ts";
import { painter, Source } from "./source.tsx";

export const FIRST_LINES = 400;

const SIGNS = { added: "+", removed: "−", context: "" };

/** A file has one tab stop, and the arrow keys go from line to line. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("button.gutter")];
  const at = stops.findIndex((stop) => stop === event.target);
  if (by === undefined || at < 0) return;
  event.preventDefault();
  stops[at + by]?.focus();
}

function Row(props: {
  path: string;
  line: Line;
  spans: Spans | undefined;
  isFirst: boolean;
  comments: Comments | undefined;
}) {
  const { line, comments } = props;
  if (line.kind === "hunk" || line.kind === "no-newline")
    return (
      <div class="diff-line" data-kind={line.kind}>
        {line.kind === "hunk" ? visible(line.text) : t.diff.noNewline}
      </div>
    );

  const anchor = anchorOf(props.path, line);
  const key = keyOf(anchor);
  const isRemoved = line.kind === "removed";
  const numbers = {
    "data-old": line.kind === "added" ? "" : line.oldNumber,
    "data-new": isRemoved ? "" : line.newNumber,
  };
  function begin() {
    if (!comments || comments.find(key)) return;
    if (comments.all().length < MAX_COMMENTS) comments.put({ ...anchor, body: "" });
    else toast(t.diff.tooManyComments(MAX_COMMENTS), "bad");
  }
  return (
    <>
      <div class="diff-line" data-kind={line.kind}>
        {comments ? (
          <button
            type="button"
            class="gutter"
            {...numbers}
            tabindex={props.isFirst ? 0 : -1}
            aria-label={t.diff.commentOn(isRemoved ? line.oldNumber : line.newNumber, isRemoved)}
            onClick={begin}
          />
        ) : (
          <span class="gutter" {...numbers} />
        )}
        <span class="sign">{SIGNS[line.kind]}</span>
        <Source text={line.text} spans={props.spans} />
      </div>
      {comments && (
        <Show when={comments.find(key)}>{(comment) => <CommentBox comments={comments} comment={comment()} />}</Show>
      )}
    </>
  );
}

export function Hunks(props: {
  path: string;
  hunks: string;
  limit: number;
  onMore: () => void;
  comments: Comments | undefined;
}) {
  const all = createMemo(() => linesOf(props.hunks));
  const shown = createMemo(() => all().slice(0, props.limit));
  const spans = createMemo(() => painter()?.(props.path, shown()));
  return (
    <div class="hunks" onKeyDown={moveFocus}>
      <For each={shown()}>
        {(line, index) => (
          <Row
            path={props.path}
            line={line}
            spans={spans()?.get(line)}
            isFirst={index() === 1}
            comments={props.comments}
          />
        )}
      </For>
      <Show when={all().length > props.limit}>
        <p class="file-note">
          <Button onClick={() => props.onMore()}>{t.diff.moreLines(all().length - props.limit)}</Button>
        </p>
      </Show>
    </div>
  );
}
