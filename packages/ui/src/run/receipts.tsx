import { clip, type RunDetail } from "@railyard/core/api";
import { ListChecks, ShieldCheck } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { CheckResult } from "../checks/check-result.tsx";
import { Badge } from "../kit/badge.tsx";
import { Ago } from "../kit/figures.tsx";
import { Empty } from "../kit/states.tsx";
import { shortCommit } from "../text/format.ts";
import { t } from "../text/index.ts";
import { Evidence, type Piece } from "./evidence.tsx";

export function Receipts(props: { run: RunDetail }) {
  const [piece, setPiece] = createSignal<Piece>();
  const proof = () => props.run.receipts.findLast(({ tree }) => tree === props.run.verifiedTree);
  return (
    <div class="stack">
      <For
        each={[...props.run.receipts.toReversed(), ...props.run.comparisons]}
        fallback={<Empty icon={ListChecks} title={t.run.checks.empty} text={t.run.checks.emptyText} />}
      >
        {(receipt, index) => (
          <section class="card">
            <div class="card-head row wrap">
              <h3>
                {receipt.kind === "baseline" || receipt.kind === "red_green"
                  ? t.run.checks.comparisons[receipt.kind]
                  : t.run.checks.receipt(props.run.receipts.length - index())}
              </h3>
              <code class="faint" title={receipt.tree}>
                {t.run.checks.tree(shortCommit(receipt.tree))}
              </code>
              <Show when={t.run.checks.kinds[receipt.kind]}>{(kind) => <Badge>{kind()}</Badge>}</Show>
              <Show when={receipt.excused}>
                <Badge tone="warn">{t.run.checks.excused}</Badge>
              </Show>
              <Show when={receipt === proof()}>
                <Badge tone="good" icon={ShieldCheck}>
                  {t.run.checks.delivered}
                </Badge>
              </Show>
              <Show when={!receipt.stable && index() < props.run.receipts.length}>
                <Badge tone="warn">{t.run.checks.unstable}</Badge>
              </Show>
              <span class="faint small push">
                <Ago at={receipt.createdAt} />
              </span>
            </div>
            <div class="rows">
              <For each={receipt.checks}>
                {(check, position) => (
                  <CheckResult of={check} folded={index() >= props.run.receipts.length}>
                    <p>
                      <button
                        type="button"
                        class="link"
                        onClick={() =>
                          setPiece({
                            id: `${receipt.id}.${position() + 1}`,
                            title: clip(check.run, 80),
                            sections: ["stdout", "source", "summary"],
                          })
                        }
                      >
                        {t.run.checks.wholeOutput}
                      </button>
                    </p>
                  </CheckResult>
                )}
              </For>
            </div>
          </section>
        )}
      </For>
      <Show when={piece()}>
        {(shown) => <Evidence run={props.run} piece={shown()} onClose={() => setPiece(undefined)} />}
      </Show>
    </div>
  );
}
