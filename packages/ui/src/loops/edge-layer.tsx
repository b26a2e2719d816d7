import { X } from "lucide";
import { createMemo, createSignal, For, Index, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { t } from "../text/index.ts";
import { type Edge, type Point, removeEdge } from "./edits.ts";
import { type Box, outletOf } from "./layout.ts";
import { layTracks, middleOf, pathThrough } from "./tracks.ts";
import type { Editor } from "./use-editor.ts";

const isAlike = (a: Edge, b: Edge | undefined) => a.from === b?.from && a.on === b.on && a.to === b.to;
const arrowAt = ({ x, y }: Point) => `M${x} ${y}l-4 -7h8z`;

/** The edges, and the one that is being drawn. A click on one offers to remove it. */
export function EdgeLayer(props: {
  editor: Editor;
  boxes: readonly Box[];
  draggedId: string | undefined;
  wire: readonly [Point, Point] | undefined;
}) {
  const { editor } = props;
  const [clicked, setClicked] = createSignal<Edge>();
  function tracksOf(edges: readonly Edge[], boxes: readonly Box[]) {
    const indexOf = (id: string) => editor.drawing().steps.findIndex((step) => step.id === id);
    const links = edges.flatMap((edge) => {
      const source = indexOf(edge.from);
      const [box, into, outlets] = [boxes[source], boxes[indexOf(edge.to)], editor.outlets()[source]];
      if (!box || !into || !outlets) return [];
      return { edge, source, into, from: outletOf(box, outlets.indexOf(edge.on), outlets.length) };
    });
    // The shortest choose their way first.
    const ordered = links.toSorted((a, b) => Math.abs(a.into.y - a.from.y) - Math.abs(b.into.y - b.from.y));
    const laid = layTracks(boxes, ordered);
    return ordered.map((link, index) => ({ ...link, points: laid[index] ?? [] }));
  }
  const isDragged = ({ from, to }: Edge) => from === props.draggedId || to === props.draggedId;
  const resting = createMemo(() => tracksOf(editor.edges(), editor.boxes()));
  // During a drag, only the edges of the step that is dragged are laid again.
  const tracks = createMemo(() => [
    ...resting().filter(({ edge }) => !isDragged(edge)),
    ...tracksOf(editor.edges().filter(isDragged), props.boxes),
  ]);
  const toned = createMemo(() =>
    tracks()
      .map((track) => {
        const isFaulty = editor.problems().some(({ edge }) => isAlike(track.edge, edge));
        return { ...track, tone: isFaulty ? "bad" : track.source === editor.selected() ? "accent" : undefined };
      })
      .toSorted((a, b) => Number(a.tone !== undefined) - Number(b.tone !== undefined)),
  );
  const removable = () =>
    tracks().filter(({ edge, source }) => source === editor.selected() && isAlike(edge, clicked()));

  return (
    <>
      <svg class="edges" aria-hidden="true">
        <Index each={toned()}>
          {(track) => (
            <g
              class="edge"
              data-tone={track().tone}
              onClick={() => {
                const { edge, source } = track();
                setClicked(edge);
                editor.select(source);
              }}
            >
              <title>{t.editor.edge(track().edge)}</title>
              <path class="edge-reach" d={pathThrough(track().points)} />
              <path d={pathThrough(track().points)} />
              <path class="edge-arrow" d={arrowAt(track().points.at(-1) ?? track().from)} />
            </g>
          )}
        </Index>
        <Show when={props.wire}>{(wire) => <path class="wire" d={pathThrough(wire())} />}</Show>
      </svg>
      <For each={editor.isReadOnly() ? [] : removable()}>
        {({ edge, points }) => (
          <Button
            class="edge-remover"
            icon={X}
            label={t.editor.removeEdge}
            style={{ left: `${middleOf(points).x}px`, top: `${middleOf(points).y}px` }}
            onClick={() => editor.edit((now) => removeEdge(now, edge))}
          />
        )}
      </For>
    </>
  );
}
