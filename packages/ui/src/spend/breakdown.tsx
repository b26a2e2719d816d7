import { type CostReport, tokensIn } from "@railyard/core/api";
import { createSignal, For, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Cost } from "../kit/figures.tsx";
import { Meter } from "../kit/meter.tsx";
import { formatCompact } from "../text/format.ts";
import { t } from "../text/index.ts";
import { type Measure, seriesColour } from "./chart.tsx";

const FIRST_ROWS = 12;

export function Breakdown(props: { title: string; rows: CostReport["rows"]; measure: Measure }) {
  const [isWhole, setWhole] = createSignal(false);
  const largest = () => props.rows[0]?.[props.measure].usd || 1;
  return (
    <div class="table-frame breakdown">
      <table class="table">
        <thead>
          <tr>
            <th>{props.title}</th>
            <th class="wide-only">{t.spend.share}</th>
            <th class="number wide-only">{t.spend.calls}</th>
            <th class="number wide-only">{t.spend.tokens}</th>
            <th class="number">{t.spend.measures[props.measure]}</th>
          </tr>
        </thead>
        <tbody>
          <For each={isWhole() ? props.rows : props.rows.slice(0, FIRST_ROWS)}>
            {(row, index) => (
              <tr>
                <td class="main">
                  <span class="row">
                    <i class="swatch" style={{ background: seriesColour(index()) }} />
                    <span class="truncate">{row.name}</span>
                  </span>
                </td>
                <td class="share wide-only">
                  <Meter tone="plain" share={(row[props.measure].usd ?? 0) / largest()} />
                </td>
                <td class="number soft wide-only">{row.calls}</td>
                <td class="number soft wide-only">
                  {tokensIn(row.usage) > 0 ? formatCompact(tokensIn(row.usage)) : t.cost.unknown}
                </td>
                <td class="number">
                  <Cost of={row[props.measure]} />
                </td>
              </tr>
            )}
          </For>
        </tbody>
      </table>
      <Show when={!isWhole() && props.rows.length > FIRST_ROWS}>
        <Button kind="quiet" onClick={() => setWhole(true)}>
          {t.spend.showAll(props.rows.length)}
        </Button>
      </Show>
    </div>
  );
}
