import type { BoardRail, SpecSummary } from "@railyard/core/api";
import { Pencil, Square, Trash2 } from "lucide";
import { createSignal, For, Match, Show, Switch } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { LinkButton } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextField } from "../kit/fields.tsx";
import { DecisionBadge, RunBadge } from "../kit/looks.tsx";
import { Menu } from "../kit/menu.tsx";
import { RunLine } from "../run/run-line.tsx";
import { t } from "../text/index.ts";
import { useDropPlace } from "./drag.ts";
import { LaunchBar } from "./launch-bar.tsx";
import { SpecRow } from "./spec-row.tsx";
import { type Board, railName } from "./use-board.ts";

type Props = { board: Board; rail: BoardRail };

const addressOf = ({ projectId, railIndex }: BoardRail) => ({ projectId, railIndex });

function Rename(props: { rail: BoardRail; onClose: () => void }) {
  const [name, setName] = createSignal(props.rail.name ?? "");
  const save = useAction(() => api.setRailName({ ...addressOf(props.rail), name: name() }).then(props.onClose), {
    inline: true,
  });
  return (
    <Dialog
      title={t.board.rail(props.rail.railIndex)}
      submit={{ label: t.common.save }}
      action={save}
      onClose={props.onClose}
    >
      <TextField label={t.board.railName} maxLength={60} value={name()} onValue={setName} />
    </Dialog>
  );
}

function LinedUp(props: Props & { spec: SpecSummary }) {
  const place = useDropPlace(
    () => true,
    (specId) => specId !== props.spec.id && props.board.assign(specId, props.rail.railIndex, props.spec.id),
  );
  return (
    <li ref={place.ref} classList={{ "drop-before": place.isOver() }}>
      <SpecRow board={props.board} spec={props.spec} onRail />
    </li>
  );
}

export function RailCard(props: Props) {
  const [isRenaming, setRenaming] = createSignal(false);
  const place = useDropPlace(
    () => !props.rail.delivery,
    (specId) => props.board.assign(specId, props.rail.railIndex),
  );
  const isBuilding = () => props.rail.delivery?.decision === "building";
  const current = () => {
    const runs = isBuilding() ? (props.rail.delivery?.runs ?? []) : [];
    return (
      runs.find(({ status }) => status === "waiting" || status === "running") ??
      runs.find(({ status }) => status === "queued")
    );
  };
  const stop = () =>
    confirm({
      title: t.board.stopTitle(railName(props.rail)),
      does: t.board.stopDoes,
      label: t.board.stop,
      kind: "danger",
      work: () => api.stopRail(addressOf(props.rail)),
    });

  return (
    <section
      class="card rail"
      classList={{ "drop-on": place.isOver(), idle: props.rail.specs.length === 0 }}
      aria-label={railName(props.rail)}
      ref={place.ref}
    >
      <div class="card-head">
        <h3 class="truncate">{railName(props.rail)}</h3>
        <Switch>
          <Match when={current()}>{(run) => <RunBadge run={run()} />}</Match>
          <Match when={props.rail.delivery}>{(delivery) => <DecisionBadge decision={delivery().decision} />}</Match>
          <Match when={props.rail.specs.length === 0}>
            <span class="faint truncate grow">{t.board.dropHere(props.rail.railIndex)}</span>
          </Match>
        </Switch>
        <span class="row push">
          <Show when={!isBuilding() && props.rail.delivery}>
            {(delivery) => (
              <LinkButton href={paths.delivery(delivery())}>
                {delivery().head ? t.board.review : t.board.decide}
              </LinkButton>
            )}
          </Show>
          <Menu
            label={t.board.actionsFor(railName(props.rail))}
            items={[
              { title: t.board.renameRail, icon: Pencil, run: () => setRenaming(true) },
              isBuilding() && { title: t.board.stop, icon: Square, run: stop },
              !props.rail.delivery && {
                title: t.board.removeRail,
                icon: Trash2,
                run: () => attempt(api.deleteRail(addressOf(props.rail))),
              },
            ]}
          />
        </span>
      </div>
      <Switch>
        <Match when={props.rail.delivery}>
          {(delivery) => (
            <ul class="rows">
              <For
                each={delivery().runs}
                fallback={
                  <For each={props.rail.specs}>
                    {(spec) => (
                      <li class="truncate">
                        {t.common.specNumber(spec.id)} {spec.title}
                      </li>
                    )}
                  </For>
                }
              >
                {(run) => <RunLine run={run} />}
              </For>
            </ul>
          )}
        </Match>
        <Match when={props.rail.specs.length > 0}>
          <ol>
            <For each={props.rail.specs}>{(spec) => <LinedUp {...props} spec={spec} />}</For>
          </ol>
          <LaunchBar {...props} />
        </Match>
      </Switch>
      <Show when={isRenaming()}>
        <Rename rail={props.rail} onClose={() => setRenaming(false)} />
      </Show>
    </section>
  );
}
