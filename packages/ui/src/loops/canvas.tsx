import { Maximize, Minus, Plus } from "lucide";
import { createEffect, createMemo, createSignal, Index, on, onMount, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { t } from "../text/index.ts";
import { EdgeLayer } from "./edge-layer.tsx";
import { connect, placeAll, type Point, type Step } from "./edits.ts";
import { followPointer } from "./follow-pointer.ts";
import { type Box, receives, extentOf, GRID, MARGIN, outletOf, sizeOf, snap } from "./layout.ts";
import { KIND_DRAG_TYPE } from "./step-palette.tsx";
import { StepFace } from "./step-face.tsx";
import type { Editor } from "./use-editor.ts";

const ZOOM = { least: 0.3, readable: 0.8, most: 1.5, step: 0.15 };
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -GRID, y: 0 },
  ArrowRight: { x: GRID, y: 0 },
  ArrowUp: { x: 0, y: -GRID },
  ArrowDown: { x: 0, y: GRID },
};

const onCanvas = (x: number, y: number) => ({ x: Math.max(MARGIN / 2, snap(x)), y: Math.max(MARGIN / 2, snap(y)) });
const px = (length: number) => `${length}px`;

/** The loop as a drawing. Steps are dragged to move them, outcomes to draw an edge, and the ground to pan. */
export function Canvas(props: { editor: Editor }) {
  const { editor } = props;
  let frame: HTMLDivElement | undefined;
  let sheet: HTMLDivElement | undefined;
  const [zoom, setZoom] = createSignal(1);
  const [inset, setInset] = createSignal(0);
  const [moved, setMoved] = createSignal<{ index: number; at: Point }>();
  const [wire, setWire] = createSignal<readonly [Point, Point]>();
  const boxes = createMemo(() =>
    editor.boxes().map((box, index) => (index === moved()?.index ? { ...box, ...moved()?.at } : box)),
  );
  const draggedId = createMemo(() => editor.steps()[moved()?.index ?? -1]?.id);
  const extent = createMemo(() => extentOf([...boxes(), ...editor.boxes()]));
  const target = createMemo(() => {
    const drawn = wire();
    return drawn ? boxes().findLastIndex((box) => receives(box, drawn)) : -1;
  });

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left = 0, top = 0 } = sheet?.getBoundingClientRect() ?? {};
    return { x: (clientX - left) / zoom(), y: (clientY - top) / zoom() };
  }
  /** A drag beyond the frame brings more of the drawing into it. */
  function scrollTowards({ clientX, clientY }: MouseEvent) {
    const { left = 0, right = 0, top = 0, bottom = 0 } = frame?.getBoundingClientRect() ?? {};
    const beyond = (at: number, low: number, high: number) => Math.sign(at - Math.min(high, Math.max(low, at)));
    frame?.scrollBy(beyond(clientX, left, right) * 2 * GRID, beyond(clientY, top, bottom) * 2 * GRID);
  }
  /** The drawing is centred only here, so that it stays still while it is edited. */
  function zoomTo(scale: number) {
    setZoom(Math.min(ZOOM.most, Math.max(ZOOM.least, scale)));
    const middle = (Math.min(...boxes().map(({ x }) => x)) + extent().width - MARGIN) / 2;
    setInset(Math.max(0, Math.round((frame?.clientWidth ?? 0) / 2 - middle * zoom())));
  }
  const fitting = () =>
    frame?.clientWidth ? Math.min(1, frame.clientWidth / extent().width, frame.clientHeight / extent().height) : 1;
  onMount(() => zoomTo(Math.max(ZOOM.readable, fitting())));
  createEffect(
    on(editor.selected, (index) =>
      sheet?.querySelectorAll(".node")[index]?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    ),
  );

  function pan(press: PointerEvent) {
    if (!(press.target instanceof Element) || press.target.closest(".node, .edge, button")) return;
    const { scrollLeft = 0, scrollTop = 0 } = frame ?? {};
    let hasPanned = false;
    followPointer(press, {
      move({ clientX, clientY }) {
        hasPanned = true;
        frame?.scrollTo(scrollLeft + press.clientX - clientX, scrollTop + press.clientY - clientY);
      },
      end: () => hasPanned || editor.select(-1),
    });
  }

  function move(press: PointerEvent, index: number, box: Box) {
    if (editor.isReadOnly()) return;
    const grip = pointOf(press);
    followPointer(press, {
      move(event) {
        scrollTowards(event);
        const { x, y } = pointOf(event);
        setMoved({ index, at: onCanvas(box.x + x - grip.x, box.y + y - grip.y) });
      },
      drop: () => editor.move(index, moved()?.at ?? box),
      end: () => setMoved(undefined),
    });
  }

  function draw(press: PointerEvent, step: Step, outcome: string, from: Point) {
    if (editor.isReadOnly()) return;
    followPointer(press, {
      move(event) {
        scrollTowards(event);
        setWire([from, pointOf(event)]);
      },
      drop() {
        const to = editor.steps()[target()]?.id;
        if (to) editor.edit((now) => connect(placeAll(now, editor.boxes()), step.id, outcome, to));
      },
      end: () => setWire(undefined),
    });
  }

  function pressKey(event: KeyboardEvent, index: number, box: Box) {
    const by = ARROWS[event.key];
    if (editor.isReadOnly() || !(by || event.key === "Delete" || event.key === "Backspace")) return;
    event.preventDefault();
    if (by) return editor.move(index, onCanvas(box.x + by.x, box.y + by.y), `move ${index}`);
    editor.remove(index);
    frame?.focus();
  }

  function dropKind(event: DragEvent) {
    const kind = editor.vocabulary().kinds.find((one) => one.kind === event.dataTransfer?.getData(KIND_DRAG_TYPE));
    if (!kind) return;
    event.preventDefault();
    const [{ x, y }, { width, height }] = [pointOf(event), sizeOf([])];
    editor.add(kind, onCanvas(x - width / 2, y - height / 2));
  }

  const Node = (node: { step: Step; index: number; box: Box; outlets: readonly string[] }) => (
    <div
      class="node"
      classList={{
        selected: editor.selected() === node.index || target() === node.index,
        faulty: editor.problemsOf(node.step.id).length > 0,
      }}
      role="group"
      aria-label={node.step.id}
      style={{ left: px(node.box.x), top: px(node.box.y), width: px(node.box.width), height: px(node.box.height) }}
    >
      <div
        onPointerDown={(press) => move(press, node.index, node.box)}
        onKeyDown={(event) => pressKey(event, node.index, node.box)}
      >
        <StepFace editor={editor} step={node.step} index={node.index} />
      </div>
      <div class="outlets">
        <Index each={node.outlets}>
          {(outcome, at) => (
            <span
              class="outlet"
              classList={{ open: !editor.edges().some((edge) => edge.from === node.step.id && edge.on === outcome()) }}
              title={editor.isReadOnly() ? outcome() : t.editor.dragFrom(outcome())}
              onPointerDown={(press) => draw(press, node.step, outcome(), outletOf(node.box, at, node.outlets.length))}
            >
              <span class="truncate">{outcome()}</span>
            </span>
          )}
        </Index>
      </div>
    </div>
  );

  return (
    <div class="canvas" classList={{ editable: !editor.isReadOnly() }}>
      <div
        class="canvas-frame"
        role="group"
        aria-label={t.editor.canvas}
        tabindex="0"
        ref={frame}
        onDragOver={(event) => event.dataTransfer?.types.includes(KIND_DRAG_TYPE) && event.preventDefault()}
        onDrop={dropKind}
      >
        <div
          class="canvas-ground"
          style={{ width: px(inset() + extent().width * zoom()), height: px(extent().height * zoom()) }}
          onPointerDown={pan}
        >
          <div class="canvas-sheet" ref={sheet} style={{ left: px(inset()), scale: zoom() }}>
            <EdgeLayer editor={editor} boxes={boxes()} draggedId={draggedId()} wire={wire()} />
            <Index each={editor.steps()}>
              {(step, index) => (
                <Show when={boxes()[index]}>
                  {(box) => <Node step={step()} index={index} box={box()} outlets={editor.outlets()[index] ?? []} />}
                </Show>
              )}
            </Index>
          </div>
        </div>
      </div>
      <div class="canvas-zoom card row">
        <Button kind="quiet" icon={Minus} label={t.editor.zoomOut} onClick={() => zoomTo(zoom() - ZOOM.step)} />
        <Button kind="quiet" icon={Plus} label={t.editor.zoomIn} onClick={() => zoomTo(zoom() + ZOOM.step)} />
        <Button kind="quiet" icon={Maximize} label={t.editor.fit} onClick={() => zoomTo(fitting())} />
      </div>
    </div>
  );
}
