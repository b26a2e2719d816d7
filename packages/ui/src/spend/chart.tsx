import { type Cost, type CostReport, formatUsd } from "@railyard/core/api";
import { createMemo, createSignal, For, Show } from "solid-js";
import { formatCost, formatDay } from "../text/format.ts";
import { t } from "../text/index.ts";

export type Measure = "cost" | "apiEquivalent";

/** The colours that there are, less one for all the rest. */
const MAX_SERIES = 5;
const DAY_MS = 86_400_000;
const NOTHING: Cost = { kind: "none", usd: 0 };

export const seriesColour = (index: number) => `var(--series-${Math.min(index, MAX_SERIES) + 1})`;

function daysBetween(from: string, to: string) {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  return Array.from({ length }, (_, index) => new Date(Date.parse(from) + index * DAY_MS).toISOString().slice(0, 10));
}

/** The first round number from `amount` up, whose half is round too. */
function ceilingOf(amount: number) {
  const unit = 10 ** Math.floor(Math.log10(amount || 1));
  return ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= amount) ?? 10) * unit;
}

const isIncomplete = ({ kind }: Cost) => kind === "unknown" || kind === "lower_bound";

export function Chart(props: { byDay: CostReport; rows: CostReport["rows"]; measure: Measure }) {
  const [pointed, setPointed] = createSignal<number>();
  const days = createMemo(() =>
    daysBetween(props.byDay.from, props.byDay.to).map((day) => {
      const total = props.byDay.rows.find(({ key }) => key === day)?.[props.measure] ?? NOTHING;
      const parts = props.rows.slice(0, MAX_SERIES).map(({ name, days: own }) => ({
        name,
        cost: own?.find((one) => one.day === day)?.[props.measure] ?? NOTHING,
      }));
      const rest = (total.usd ?? 0) - parts.reduce((sum, { cost }) => sum + (cost.usd ?? 0), 0);
      return {
        day,
        total,
        parts: rest > 1e-6 ? [...parts, { name: t.spend.other, cost: { ...total, usd: rest } }] : parts,
      };
    }),
  );
  const top = createMemo(() => ceilingOf(Math.max(...days().map(({ total }) => total.usd ?? 0))));
  function press(event: KeyboardEvent) {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by !== undefined) setPointed(Math.max(0, Math.min(days().length - 1, (pointed() ?? days().length) + by)));
  }
  /** Counted back from the last day, so that today has one. */
  const isLabelled = (index: number) => (days().length - 1 - index) % Math.ceil(days().length / 5) === 0;

  return (
    <div class="chart">
      <div class="chart-scale faint small figure" aria-hidden="true">
        <For each={[top(), top() / 2, 0]}>{(amount) => <span>{formatUsd(amount)}</span>}</For>
      </div>
      <div
        class="chart-bars"
        role="group"
        aria-label={t.spend.overTime}
        tabindex="0"
        onKeyDown={press}
        onBlur={() => setPointed(undefined)}
        onPointerLeave={() => setPointed(undefined)}
      >
        <For each={days()}>
          {({ day, total, parts }, index) => (
            <div
              class="chart-day"
              role="img"
              aria-label={t.spend.dayCost(formatDay(day), formatCost(total))}
              classList={{ pointed: pointed() === index() }}
              onPointerEnter={() => setPointed(index())}
            >
              <For each={parts}>
                {({ cost }, series) => (
                  <i style={{ height: `${((cost.usd ?? 0) / top()) * 100}%`, background: seriesColour(series()) }} />
                )}
              </For>
              <Show when={isIncomplete(total)}>
                <i class="hatched" />
              </Show>
            </div>
          )}
        </For>
        <Show when={days()[pointed() ?? -1]}>
          {(one) => (
            <div
              class="chart-tip stack tight small"
              classList={{ late: (pointed() ?? 0) > days().length / 2 }}
              style={{ "--at": ((pointed() ?? 0) + 0.5) / days().length }}
              role="status"
            >
              <p class="row medium">
                <span class="grow">{formatDay(one().day)}</span>
                <span class="figure">{formatCost(one().total)}</span>
              </p>
              <For each={one().parts}>
                {({ name, cost }, series) => (
                  <Show when={cost.kind !== "none"}>
                    <p class="row soft">
                      <i class="swatch" style={{ background: seriesColour(series()) }} />
                      <span class="truncate grow">{name}</span>
                      <span class="figure">{formatCost(cost)}</span>
                    </p>
                  </Show>
                )}
              </For>
            </div>
          )}
        </Show>
      </div>
      <div class="chart-days faint small" aria-hidden="true">
        <For each={days()}>{({ day }, index) => <span>{isLabelled(index()) && formatDay(day)}</span>}</For>
      </div>
      <Show when={days().some(({ total }) => isIncomplete(total))}>
        <p class="chart-key row faint small">
          <i class="swatch hatched" />
          {t.spend.someUnknown}
        </p>
      </Show>
    </div>
  );
}
