import type { SpecSummary } from "@railyard/core/api";
import { ArrowUp, Link2, Play, Split, TrainTrack, X } from "lucide";
import { Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Badge, Labels } from "../kit/badge.tsx";
import { PriorityIcon, SpecStatusIcon } from "../kit/looks.tsx";
import { Menu } from "../kit/menu.tsx";
import { t } from "../text/index.ts";
import { dragsSpec } from "./drag.ts";
import { type Board, railName } from "./use-board.ts";

export function SpecRow(props: { board: Board; spec: SpecSummary; onRail?: boolean }) {
  const { board } = props;
  const rail = () => board.railOf(props.spec.id);
  const above = () => rail()?.specs[(rail()?.specs.findIndex(({ id }) => id === props.spec.id) ?? 0) - 1];
  const items = () => [
    !rail() &&
      props.spec.status !== "draft" && {
        title: t.board.runNow,
        icon: Play,
        run: () =>
          attempt(api.startRuns({ projectId: board.projectId, specs: [props.spec.id], originSurface: "dashboard" })),
      },
    props.onRail &&
      above() && {
        title: t.board.moveUp,
        icon: ArrowUp,
        run: () => board.assign(props.spec.id, rail()?.railIndex ?? null, above()?.id),
      },
    ...board
      .rails()
      .filter((one) => !one.delivery && one !== rail())
      .map((one) => ({
        title: t.board.putOn(railName(one)),
        icon: TrainTrack,
        run: () => board.assign(props.spec.id, one.railIndex),
      })),
    rail() && { title: t.board.takeOff, icon: X, run: () => board.assign(props.spec.id, null) },
  ];
  return (
    <div
      class="spec-row row target"
      data-spec={props.spec.id}
      ref={dragsSpec(() => (board.canMove(props.spec) ? props.spec.id : undefined))}
    >
      <PriorityIcon priority={props.spec.priority} />
      <span class="spec-number faint figure">{t.common.specNumber(props.spec.id)}</span>
      <Show when={!props.onRail}>
        <SpecStatusIcon status={props.spec.status} />
      </Show>
      <a class="cover truncate grow" draggable={false} href={paths.spec(board.projectId, props.spec.id)}>
        {props.spec.title}
      </a>
      <Show when={props.spec.childIds.length}>
        {(amount) => <Badge icon={Split}>{t.writing.childCount(amount())}</Badge>}
      </Show>
      <Show when={props.spec.waitsFor.length > 0 && board.canMove(props.spec)}>
        <Badge tone="warn" icon={Link2}>
          {t.board.waitsFor(props.spec.waitsFor.slice(0, 3))}
        </Badge>
      </Show>
      <Show when={!props.onRail}>
        <span class="row spec-labels">
          <Labels of={props.spec.labels.slice(0, 2)} />
        </span>
        <Show when={rail()}>{(one) => <Badge>{t.board.rail(one().railIndex)}</Badge>}</Show>
      </Show>
      <span class="spec-menu">
        <Show when={board.canMove(props.spec)}>
          <Menu label={t.board.actionsFor(t.common.specNumber(props.spec.id))} items={items()} />
        </Show>
      </span>
    </div>
  );
}
