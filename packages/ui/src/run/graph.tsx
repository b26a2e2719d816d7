import type { RunDetail } from "@railyard/core/api";
import { Circle } from "lucide";
import { createEffect, createMemo, For, Show } from "solid-js";
import { Icon } from "../kit/icon.tsx";
import { stepLooks } from "../kit/looks.tsx";
import { t } from "../text/index.ts";
import { type Place, placeSteps } from "./graph-layout.ts";
import { stepTitle } from "./live-step.ts";

const WIDTH = 108;
const HEIGHT = 28;
const COLUMN = 132;
const ROW = 58;
/** The two directions between a pair of steps run side by side. */
const LANE = 7;

const centreOf = ({ column, row }: Place) => ({ x: column * COLUMN + WIDTH / 2, y: row * ROW + HEIGHT / 2 });

function trackBetween(from: Place, to: Place) {
  const [a, b] = [centreOf(from), centreOf(to)];
  if (from.row === to.row && Math.abs(from.column - to.column) === 1) {
    const half = (Math.sign(b.x - a.x) * WIDTH) / 2;
    const lane = b.x < a.x && from.row === 0 ? LANE : 0;
    return `M${a.x + half} ${a.y + lane}H${b.x - half}`;
  }
  // Within a row it runs beneath the steps that lie between.
  const [leaves, arrives] = from.row === to.row ? [1, 1] : from.row < to.row ? [1, -1] : [-1, 1];
  const lane = from.column === to.column ? leaves * LANE : Math.sign(b.x - a.x) * LANE * 3;
  const [x1, y1] = [a.x + lane, a.y + (leaves * HEIGHT) / 2];
  const [x2, y2] = [b.x + (from.column === to.column ? lane : -lane), b.y + (arrives * HEIGHT) / 2];
  const bend = (ROW - HEIGHT) * 0.7;
  return `M${x1} ${y1}C${x1} ${y1 + leaves * bend} ${x2} ${y2 + arrives * bend} ${x2} ${y2}`;
}

export function Graph(props: { run: RunDetail }) {
  const kindOf = (id: string) => props.run.graph.steps.find((step) => step.id === id)?.kind;
  // The way from a split straight to its join is the engine's. Where there are branches to show, they lead there.
  const graph = createMemo(() => {
    const { steps, edges } = props.run.graph;
    const isShortcut = ({ on, to }: (typeof edges)[number]) => on === "forked" && kindOf(to) === "join";
    return { steps, edges: edges.filter((edge) => !isShortcut(edge)) };
  });
  const places = createMemo(() => placeSteps(graph()));
  function visitsOf(id: string) {
    const own = props.run.steps.filter(({ stepId }) => stepId === id);
    return own.length > 0 ? own : props.run.parts.flatMap(({ steps }) => steps.filter(({ stepId }) => stepId === id));
  }
  const statusOf = (id: string) =>
    props.run.graph.steps.some((step) => step.id === id && step.ends) && props.run.status === "succeeded"
      ? "ok"
      : visitsOf(id).at(-1)?.status;

  /** The ways that were taken, and of the others only the first into each step: all of them would be a tangle. */
  const tracks = createMemo(() => {
    const order = [...places().keys()];
    const edges = graph().edges.filter(({ from, to }) => from !== to && places().has(from) && places().has(to));
    const firstInto = (id: string) =>
      order.filter((from) => edges.some((edge) => edge.from === from && edge.to === id));
    return edges
      .flatMap(({ from, on, to }) => {
        const [start, end] = [places().get(from), places().get(to)];
        const taken = visitsOf(from).some(({ outcome }) => outcome === on || outcome === "forked");
        const usual = end?.row === 0 ? start?.row === 0 && start.column === end.column - 1 : firstInto(to)[0] === from;
        return start && end && (taken || usual) ? { path: trackBetween(start, end), taken } : [];
      })
      .toSorted((a, b) => Number(a.taken) - Number(b.taken));
  });
  const size = () => ({
    width: Math.max(...[...places().values()].map(({ column }) => column)) * COLUMN + WIDTH,
    height: Math.max(...[...places().values()].map(({ row }) => row)) * ROW + HEIGHT,
  });

  let frame: HTMLDivElement | undefined;
  const liveColumn = createMemo(() => places().get(props.run.steps.at(-1)?.stepId ?? "")?.column ?? 0);
  createEffect(() => frame?.scrollTo({ left: liveColumn() * COLUMN + WIDTH / 2 - frame.clientWidth / 2 }));

  return (
    <div class="graph card" role="group" aria-label={t.run.graph} tabindex="0" ref={frame}>
      <div style={{ width: `${size().width}px`, height: `${size().height}px` }}>
        <svg {...size()} aria-hidden="true">
          <For each={tracks()}>{({ path, taken }) => <path d={path} classList={{ taken }} />}</For>
        </svg>
        <ol>
          <For each={[...places()]}>
            {([id, { column, row }]) => {
              const status = () => statusOf(id);
              const look = () => (status() ? stepLooks[status() ?? "ok"] : { icon: Circle, tone: "plain" as const });
              return (
                <li
                  class="station row"
                  data-tone={look().tone}
                  aria-current={status() === "running" || status() === "waiting" ? "step" : undefined}
                  style={{
                    left: `${column * COLUMN}px`,
                    top: `${row * ROW}px`,
                    width: `${WIDTH}px`,
                    height: `${HEIGHT}px`,
                  }}
                >
                  <Icon {...look()} label={status() ? t.run.stepStatus[status() ?? "ok"] : t.run.notReached} />
                  <span class="truncate grow">{stepTitle(props.run, id)}</span>
                  <Show when={visitsOf(id).length > 1}>
                    <span class="faint figure">{t.run.visits(visitsOf(id).length)}</span>
                  </Show>
                </li>
              );
            }}
          </For>
        </ol>
      </div>
    </div>
  );
}
