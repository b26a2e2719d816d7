import { type ChangeView, formatUsd, isRefusal } from "@railyard/core/api";
import { Sparkles } from "lucide";
import { createSignal, onCleanup, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { FIRST_LINES, Hunks } from "../diff/hunks.tsx";
import { Button } from "../kit/button.tsx";
import { Prose } from "../kit/prose.tsx";
import { Quote } from "../kit/quote.tsx";
import { Failure, Loaded } from "../kit/states.tsx";
import { formatCost } from "../text/format.ts";
import { t } from "../text/index.ts";
import type { FileAddress } from "./address.ts";
import { Gaps } from "./parts.tsx";

type Address = FileAddress & { runId: string };

/** The server finishes and keeps it also if the reader leaves. */
function Explanation(props: { address: Address; change: ChangeView }) {
  const [written, setWritten] = createSignal<ChangeView["explanation"]>(null);
  const leaving = new AbortController();
  onCleanup(() => leaving.abort());
  const ask = useAction(
    async (overBudget: true | undefined) => {
      for await (const { explanation } of api.explainFileChange({ ...props.address, overBudget }, leaving))
        setWritten(explanation);
    },
    { inline: true },
  );
  const budget = () => props.change.budget;
  const isOver = () => {
    const error = ask.error();
    return isRefusal(error) && error.code === "explanation_budget_exceeded";
  };
  return (
    <div class="stack" aria-live="polite">
      <Show
        when={written() ?? props.change.explanation}
        fallback={
          <>
            <div class="row wrap">
              <Button icon={Sparkles} busy={ask.isBusy()} onClick={() => ask.run(isOver() || undefined)}>
                {isOver() ? t.code.explainOver : t.code.explain}
              </Button>
              <span class="faint small">
                {t.code.paid(formatUsd(budget().spentUsd), formatUsd(budget().limitUsd), budget().unpriced)}
              </span>
            </div>
            <Failure error={ask.error()} />
          </>
        }
      >
        {(found) => (
          <Quote by={t.code.explainedBy(found().model ?? found().provider, formatCost(found().cost))}>
            <Prose text={found().text} />
          </Quote>
        )}
      </Show>
    </div>
  );
}

/** What one run did to the file. */
export function Change(props: { address: Address }) {
  const change = useAnswer("getFileChange", () => props.address);
  const [limit, setLimit] = createSignal(FIRST_LINES);
  return (
    <Loaded answer={change}>
      {(found) => (
        <>
          <div class="stack chapter-body">
            <Gaps of={found().partial} />
            <Show when={found().chapter.kind === "update"}>
              <p class="faint">{t.code.updateHint}</p>
            </Show>
            <Show when={found().hunks}>
              <Explanation address={props.address} change={found()} />
            </Show>
            <Show when={!found().hunks && found().partial.length === 0}>
              <p class="faint">{found().chapter.binary ? t.diff.binary : t.code.noLines}</p>
            </Show>
          </div>
          <Hunks
            path={props.address.path}
            hunks={found().hunks}
            limit={limit()}
            onMore={() => setLimit(Infinity)}
            comments={undefined}
          />
        </>
      )}
    </Loaded>
  );
}
