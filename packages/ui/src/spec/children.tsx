import { isRefusal, type Spec } from "@railyard/core/api";
import { Lightbulb, Link2, Undo2 } from "lucide";
import { For, Show } from "solid-js";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Icon } from "../kit/icon.tsx";
import { SpecStatusIcon } from "../kit/looks.tsx";
import { t } from "../text/index.ts";

const words = t.writing;

function Child(props: { projectId: string; specId: number }) {
  const child = useAnswer("getSpec", () => ({ ...props }));
  return (
    <li class="row target">
      <Show when={child.value}>{(found) => <SpecStatusIcon status={found().status} />}</Show>
      <a class="cover truncate grow" href={paths.spec(props.projectId, props.specId)}>
        <span class="faint figure">{t.common.specNumber(props.specId)}</span> {child.value?.title}
      </a>
      <Show when={child.value?.advice.length}>
        <Icon icon={Lightbulb} label={words.advice} />
      </Show>
      <Show when={child.value?.prerequisites.length}>
        <Badge icon={Link2}>{t.board.waitsFor(child.value?.prerequisites ?? [])}</Badge>
      </Show>
    </li>
  );
}

function askToUndo({ projectId, id: specId }: Spec) {
  function offerToKeep(error: unknown) {
    if (!isRefusal(error) || error.code !== "split_has_work") throw error;
    const does = words.keepDoes(error.details.specIds as number[]);
    const work = () => api.undoSplit({ projectId, specId, keep: true });
    confirm({ title: words.keepTitle, does, label: words.keep, work });
  }
  const work = () => api.undoSplit({ projectId, specId }).catch(offerToKeep);
  confirm({ title: words.undoTitle, does: words.undoDoes, label: words.undo, work });
}

export const Children = (props: { spec: Spec }) => (
  <Show when={props.spec.childIds.length > 0}>
    <section class="card children" aria-label={words.children}>
      <div class="card-head">
        <h3>{words.children}</h3>
        <span class="faint small truncate wide-only">{words.follows}</span>
        <Button class="push" kind="quiet" icon={Undo2} onClick={() => askToUndo(props.spec)}>
          {words.undo}
        </Button>
      </div>
      <ul class="rows">
        <For each={props.spec.childIds}>{(specId) => <Child projectId={props.spec.projectId} specId={specId} />}</For>
      </ul>
    </section>
  </Show>
);
