import { createEffect, createMemo, For } from "solid-js";
import type { Line } from "../diff/lines.ts";
import { useNearView } from "../diff/near-view.tsx";
import { painter, Source } from "../diff/source.tsx";

const LINE_PX = 20;
/** Stretches are coloured one by one, and all but the first are drawn only near the view. */
const STRETCH = 1000;
const START: Line = { kind: "hunk", text: "", oldNumber: 0, newNumber: 0 };

export const linesIn = (text: string) => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

function Stretch(props: { path: string; lines: Line[]; marked: number | undefined }) {
  const spans = createMemo(() => painter()?.(props.path, [START, ...props.lines]));
  return (
    <For each={props.lines}>
      {(line) => (
        <div class="diff-line" data-marked={line.newNumber === props.marked || undefined}>
          <span class="gutter" data-new={line.newNumber} />
          <Source text={line.text} spans={spans()?.get(line)} />
        </div>
      )}
    </For>
  );
}

/** A file's numbered lines. It scrolls to the marked one. */
export function Listing(props: { path: string; text: string; marked?: number }) {
  const NearView = useNearView();
  const stretches = createMemo(() => {
    const lines = linesIn(props.text).map((text, index): Line => ({
      kind: "added",
      text,
      oldNumber: 0,
      newNumber: index + 1,
    }));
    return Array.from({ length: Math.ceil(lines.length / STRETCH) }, (_, index) =>
      lines.slice(index * STRETCH, (index + 1) * STRETCH),
    );
  });
  let frame: HTMLDivElement | undefined;
  createEffect(() => {
    if (props.marked)
      requestAnimationFrame(() => frame?.querySelector("[data-marked]")?.scrollIntoView({ block: "center" }));
  });
  return (
    <div class="code-listing" ref={frame}>
      <For each={stretches()}>
        {(lines, index) => (
          <NearView
            wanted={index() === 0 || index() === Math.floor(((props.marked ?? 0) - 1) / STRETCH)}
            guessedHeight={lines.length * LINE_PX}
          >
            <Stretch path={props.path} lines={lines} marked={props.marked} />
          </NearView>
        )}
      </For>
    </div>
  );
}
