import { addUsage, formatUsd, type RunDetail, totalCost, type Usage } from "@railyard/core/api";
import { Coins } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { paths } from "../data/paths.ts";
import { Cost, Elapsed } from "../kit/figures.tsx";
import { Empty } from "../kit/states.tsx";
import { formatCompact } from "../text/format.ts";
import { t } from "../text/index.ts";
import { Evidence, type Piece } from "./evidence.tsx";
import { stepName } from "./live-step.ts";
import { Tiers } from "./tiers.tsx";

function Tokens(props: { calls: RunDetail["calls"] }) {
  const known = () => props.calls.flatMap(({ usage }) => usage ?? []);
  const cell = (amount: (usage: Usage) => number) => (
    <td class="number soft wide-only">
      {known().length > 0 ? formatCompact(amount(addUsage(known()))) : t.cost.unknown}
    </td>
  );
  return [
    cell((usage) => usage.inputTokens + usage.cacheWriteTokens),
    cell((usage) => usage.cacheReadTokens),
    cell((usage) => usage.outputTokens),
  ];
}

export function Costs(props: { run: RunDetail }) {
  const [piece, setPiece] = createSignal<Piece>();
  const { columns } = t.run.cost;
  const ofParts = () => props.run.calls.filter(({ runId }) => runId !== props.run.runId);
  const partRunIds = () => [...new Set(ofParts().flatMap(({ runId }) => runId ?? []))];
  const paid = () => props.run.story.filter(({ cost }) => cost.kind !== "none");
  return (
    <Show when={props.run.calls.length > 0} fallback={<Empty icon={Coins} title={t.run.cost.empty} />}>
      <div class="stack">
        <div class="card table-frame">
          <table class="table">
            <thead>
              <tr>
                <th>{columns.step}</th>
                <th>{columns.agent}</th>
                <th class="wide-only">{columns.billing}</th>
                <For each={[columns.input, columns.cached, columns.output, columns.time]}>
                  {(name) => <th class="number wide-only">{name}</th>}
                </For>
                <th class="number">{columns.cost}</th>
              </tr>
            </thead>
            <tbody>
              <For each={paid()}>
                {(chapter) => {
                  const calls = () => props.run.calls.filter(({ attemptId }) => attemptId === chapter.attemptId);
                  return (
                    <tr>
                      <td class="medium">{stepName(chapter.stepId)}</td>
                      <td class="main">
                        <For each={calls()}>
                          {(call) => (
                            <p class="truncate">
                              <button
                                type="button"
                                class="link"
                                title={t.run.evidence.title}
                                onClick={() =>
                                  setPiece({
                                    id: call.id,
                                    title: stepName(chapter.stepId),
                                    sections: ["summary", "source", "stdout", "stderr"],
                                  })
                                }
                              >
                                {call.provider} {call.model}
                              </button>
                            </p>
                          )}
                        </For>
                      </td>
                      <td class="soft wide-only">{t.cost.billing[calls().at(-1)?.billing ?? "unknown"]}</td>
                      <Tokens calls={calls()} />
                      <td class="number soft wide-only">
                        <Elapsed of={[chapter]} />
                      </td>
                      <td class="number">
                        <Cost of={chapter.cost} />
                      </td>
                    </tr>
                  );
                }}
              </For>
              <For
                each={props.run.calls.filter(({ runId, attemptId }) => runId === props.run.runId && attemptId === null)}
              >
                {(call) => (
                  <tr>
                    <td class="medium">{t.takeover.taken}</td>
                    <td class="main">
                      {call.provider} {call.model}
                    </td>
                    <td class="soft wide-only">{t.cost.billing[call.billing]}</td>
                    <td class="number soft wide-only" colSpan={4}>
                      {t.takeover.unseenCost}
                    </td>
                    <td class="number">
                      <Cost of={totalCost([call])} />
                    </td>
                  </tr>
                )}
              </For>
              <For each={partRunIds()}>
                {(runId) => {
                  const calls = () => props.run.calls.filter((call) => call.runId === runId);
                  return (
                    <tr>
                      <td class="medium">
                        <a class="link" href={paths.run({ ...props.run, runId }, "cost")}>
                          {props.run.parts.find((part) => part.runId === runId)?.name ?? runId}
                        </a>
                      </td>
                      <td class="main">
                        {[...new Set(calls().map(({ provider, model }) => `${provider} ${model ?? ""}`))].join(", ")}
                      </td>
                      <td class="soft wide-only">{t.cost.billing[calls().at(-1)?.billing ?? "unknown"]}</td>
                      <Tokens calls={calls()} />
                      <td class="number soft wide-only">
                        <Elapsed of={calls()} />
                      </td>
                      <td class="number">
                        <Cost of={totalCost(calls())} />
                      </td>
                    </tr>
                  );
                }}
              </For>
            </tbody>
            <tfoot>
              <tr>
                <th colSpan={2}>{t.run.cost.total}</th>
                <td class="wide-only" />
                <Tokens calls={props.run.calls} />
                <td class="number soft wide-only">
                  <Elapsed of={[...paid(), ...ofParts()]} />
                </td>
                <td class="number medium">
                  <Cost of={props.run.cost} />
                </td>
              </tr>
            </tfoot>
          </table>
        </div>
        <Show when={props.run.strongRepair}>
          {(tiers) => (
            <dl class="properties tight">
              <Tiers of={tiers()} />
            </dl>
          )}
        </Show>
        <Show when={props.run.maxCostUsd}>
          {(limit) => <p class="faint">{t.run.cost.limit(formatUsd(limit()))}</p>}
        </Show>
        <Show when={props.run.calls.some(({ billing }) => billing === "subscription")}>
          <p class="faint">{t.run.cost.subscription}</p>
        </Show>
      </div>
      <Show when={piece()}>
        {(shown) => <Evidence run={props.run} piece={shown()} onClose={() => setPiece(undefined)} />}
      </Show>
    </Show>
  );
}
