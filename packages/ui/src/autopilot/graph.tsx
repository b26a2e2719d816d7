import { type GraphNode, listSome } from "@railyard/core/api";
import { createMemo, createSignal, For, onCleanup, Show } from "solid-js";
import { useQueryValue } from "../data/query.ts";
import { SearchInput } from "../kit/fields.tsx";
import { Icon } from "../kit/icon.tsx";
import { useCommands, useRowKeys } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { CARD, columnsIn, draw, groupsOf, type Linked } from "./layout.ts";
import { standingLooks } from "./looks.tsx";
import { around } from "./relations.ts";
import "./autopilot.css";

const words = t.autopilot.graph;

interface Scene {
  find: (id: number) => GraphNode | undefined;
  hrefOf: (spec: GraphNode) => string;
  onAttention: (id: number | undefined) => void;
  /** Nothing has been started, so nothing is queued yet. */
  isPlan?: boolean;
}

function footing({ stackedOn, needs }: GraphNode) {
  if (stackedOn !== null) return words.stackedOn(stackedOn);
  return needs.length > 0 ? words.needs(listSome(needs.map(t.common.specNumber))) : "";
}

function nameOf({ inScope, standing }: GraphNode, isPlan = false) {
  if (!inScope && standing === "waiting") return words.outside;
  return isPlan && standing === "queued" ? words.toDo : t.autopilot.standings[standing];
}

const Card = (props: Scene & { id: number; at?: { x: number; y: number } }) => (
  <Show when={props.find(props.id)}>
    {(spec) => (
      <li
        class="spec-card target"
        classList={{ outside: !spec().inScope }}
        data-tone={standingLooks[spec().standing].tone}
        style={props.at && { "--x": `${props.at.x}px`, "--y": `${props.at.y}px` }}
        onPointerEnter={() => props.onAttention(props.id)}
        onPointerLeave={() => props.onAttention(undefined)}
        onFocusIn={() => props.onAttention(props.id)}
        onFocusOut={() => props.onAttention(undefined)}
      >
        <a
          class="cover medium"
          href={props.hrefOf(spec())}
          title={[spec().title, footing(spec()), spec().message].filter(Boolean).join("\n")}
          aria-describedby={`spec-card-${props.id}`}
        >
          <span class="faint figure">{t.common.specNumber(props.id)}</span> {spec().title}
        </a>
        <div id={`spec-card-${props.id}`} class="spec-card-facts">
          <span class="row toned medium">
            <Icon {...standingLooks[spec().standing]} />
            {nameOf(spec(), props.isPlan)}
          </span>
          <span class="faint truncate">{footing(spec())}</span>
        </div>
      </li>
    )}
  </Show>
);

const Listing = (props: Scene & { specs: readonly Linked[] }) => (
  <ol class="spec-cards">
    <For each={props.specs.map(({ id }) => id)}>{(id) => <Card {...props} id={id} />}</For>
  </ol>
);

function Group(props: Scene & { specs: readonly Linked[]; columns: number; attended: number | undefined }) {
  const drawn = createMemo(() => draw(props.specs, props.columns));
  return (
    <Show
      when={drawn()}
      fallback={
        <div class="stack spec-listing">
          <p class="faint wide-only">{words.tooLarge(props.specs.length)}</p>
          <Listing {...props} />
        </div>
      }
    >
      {(drawing) => (
        <div class="spec-drawing" style={{ "--width": `${drawing().width}px`, "--height": `${drawing().height}px` }}>
          <svg class="wide-only" width={drawing().width} height={drawing().height} aria-hidden="true">
            <For each={drawing().edges}>
              {({ from, to, path }) => (
                <path
                  class="spec-edge"
                  classList={{
                    stacked: props.find(to)?.stackedOn === from,
                    attended: props.attended === from || props.attended === to,
                  }}
                  d={path}
                />
              )}
            </For>
          </svg>
          <ol class="spec-cards">
            <For each={props.specs}>{({ id }) => <Card {...props} id={id} at={drawing().places.get(id)} />}</For>
          </ol>
        </div>
      )}
    </Show>
  );
}

const Sample = (props: { stacked?: boolean; text: string }) => (
  <span>
    <svg width="28" height="10" aria-hidden="true">
      <path class="spec-edge" classList={{ stacked: props.stacked }} d="M0 5H27" />
    </svg>
    {props.text}
  </span>
);

/** Each connected group is drawn by itself. On a phone, the same cards are a list in the order of their prerequisites. */
export function SpecGraph(props: { specs: readonly GraphNode[]; hrefOf: Scene["hrefOf"]; isPlan?: boolean }) {
  const [text, setText] = useQueryValue("find");
  const [attended, setAttended] = createSignal<number>();
  const [columns, setColumns] = createSignal(columnsIn(0));
  // Redrawing changes the height, which an observer may not do within its own frame.
  const measure = new ResizeObserver(([entry]) =>
    requestAnimationFrame(() => setColumns(columnsIn(entry?.contentRect.width ?? 0))),
  );
  onCleanup(() => measure.disconnect());
  const byId = createMemo(() => new Map(props.specs.map((spec) => [spec.id, spec])));
  // Progress changes no shape, so the cards keep their places and the focus.
  const shape = createMemo(
    () => around(props.specs, text() ?? "").map(({ id, needs }) => ({ id, needs: [...needs] })),
    [],
    { equals: (a, b) => JSON.stringify(a) === JSON.stringify(b) },
  );
  const groups = createMemo(() => groupsOf(shape()));
  const linked = createMemo(() => groups().filter(({ length }) => length > 1));
  const single = createMemo(() => groups().flatMap((group) => (group.length === 1 ? group : [])));
  const scene: Scene = {
    find: (id) => byId().get(id),
    hrefOf: (spec) => props.hrefOf(spec),
    onAttention: setAttended,
    isPlan: props.isPlan,
  };
  useRowKeys(".spec-card .cover", words);
  let search: HTMLInputElement | undefined;
  useCommands(() => [{ title: words.find, keys: "/", keysOnly: true, run: () => search?.focus() }]);
  return (
    <section
      class="card spec-graph"
      aria-label={words.title}
      style={{ "--card-width": `${CARD.width}px`, "--card-height": `${CARD.height}px` }}
    >
      <div class="card-head">
        <h2>{words.title}</h2>
        <SearchInput
          ref={(input) => (search = input)}
          placeholder={words.find}
          value={text() ?? ""}
          onValue={setText}
        />
      </div>
      <svg class="unseen" aria-hidden="true">
        <marker
          id="spec-arrow"
          markerUnits="userSpaceOnUse"
          markerWidth="7"
          markerHeight="8"
          refX="6"
          refY="4"
          orient="auto"
        >
          <path d="M0 0L7 4L0 8Z" />
        </marker>
      </svg>
      <div class="card-body spec-groups" ref={(body) => measure.observe(body)}>
        <For each={linked()}>
          {(specs) => <Group {...scene} specs={specs} columns={columns()} attended={attended()} />}
        </For>
        <Show when={single().length > 0}>
          <div class="spec-listing">
            <Listing {...scene} specs={single()} />
          </div>
        </Show>
        <Show when={shape().length === 0}>
          <p class="faint">{words.nothing}</p>
        </Show>
        <Show when={linked().length > 0}>
          <div class="facts small spec-listing wide-only">
            <Sample text={words.legend.needs} />
            <Sample stacked text={words.legend.stacked} />
          </div>
        </Show>
      </div>
    </section>
  );
}
