import type { WritingView } from "@railyard/core/api";
import { Match, onMount, Show, Switch } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { Cost, Elapsed } from "../kit/figures.tsx";
import { Failure, Note } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import { SpecChanges } from "./spec-changes.tsx";
import { WritingBadge } from "./writing-badge.tsx";

const words = t.writing;

/** `again` asks for the same thing anew. */
export function WritingCard(props: { writing: WritingView; again: (writing: WritingView) => Promise<unknown> }) {
  const { writing } = props;
  const address = { projectId: writing.projectId, writingId: writing.id };
  const drop = useAction(() => api.dropWriting(address));
  const apply = useAction(() => api.applyWriting(address).then(() => toast(words.applied)));
  const retry = useAction(() => props.again(writing).then(() => api.dropWriting(address)));
  // On a phone, the form that began it is a screen or more away.
  const reveal = (card: HTMLElement) =>
    onMount(() => writing.status === "running" && card.scrollIntoView({ block: "nearest" }));
  const Drop = (own: { label: string }) => (
    <Button busy={drop.isBusy()} onClick={() => drop.run()}>
      {own.label}
    </Button>
  );
  return (
    <article ref={reveal} class="card" aria-label={words.kind[writing.kind]}>
      <div class="card-head">
        <h3>{words.kind[writing.kind]}</h3>
        <span role="status">
          <WritingBadge status={writing.status} />
        </span>
        <span class="push faint small">
          <Show when={writing.status !== "running"} fallback={<Elapsed of={[writing]} />}>
            {words.cost} <Cost of={writing.cost} />
          </Show>
        </span>
      </div>
      <div class="card-body stack">
        <Show when={writing.request}>
          <p class="quote prose">{writing.request}</p>
        </Show>
        <Show when={writing.status === "running" && writing.activity}>
          <code class="faint small truncate">{writing.activity}</code>
        </Show>
        <Show when={writing.proposal?.summary}>{(summary) => <p class="prose">{summary()}</p>}</Show>
        <Show when={writing.proposal}>{(proposal) => <SpecChanges diff={proposal().diff} />}</Show>
        <Show when={writing.stale}>
          <Note tone="warn">{words.stale}</Note>
        </Show>
        <Failure error={writing.failure?.message} />
        <Show when={writing.status === "failed" && writing.reply}>
          <details>
            <summary>{words.reply}</summary>
            <pre class="output" tabindex="0">
              {writing.reply}
            </pre>
          </details>
        </Show>
        <div class="row">
          <Switch>
            <Match when={writing.status === "running"}>
              <Drop label={words.stop} />
            </Match>
            <Match when={writing.status === "proposed"}>
              <Show when={!writing.stale && writing.proposal?.diff}>
                <Button kind="primary" busy={apply.isBusy()} onClick={() => apply.run()}>
                  {words.apply}
                </Button>
              </Show>
              <Drop label={words.drop} />
            </Match>
            <Match when={writing.status === "failed"}>
              <Button busy={retry.isBusy()} onClick={() => retry.run()}>
                {t.states.retry}
              </Button>
              <Drop label={t.common.dismiss} />
            </Match>
            <Match when={writing.specId}>
              {(specId) => (
                <LinkButton href={paths.spec(writing.projectId, specId())}>{words.open(specId())}</LinkButton>
              )}
            </Match>
          </Switch>
        </div>
      </div>
    </article>
  );
}
