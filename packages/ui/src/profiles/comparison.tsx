import { ChartColumn } from "lucide";
import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { useQueryValue } from "../data/query.ts";
import { Segments } from "../kit/fields.tsx";
import { Cost } from "../kit/figures.tsx";
import { Meter } from "../kit/meter.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { formatDuration } from "../text/format.ts";
import { t } from "../text/index.ts";

const words = t.profiles;
const PERIODS = ["7", "30", "90", "365"] as const;
const NOTHING = "–";
const percent = new Intl.NumberFormat(t.locale, { style: "percent" });

export function Comparison(props: { projectId: string }) {
  const [chosen, setDays] = useQueryValue("days", PERIODS);
  const days = () => chosen() ?? "30";
  const answer = useAnswer("compareProfiles", () => ({ projectId: props.projectId, days: Number(days()) }), {
    keep: true,
    whole: true,
  });
  return (
    <>
      <div class="row">
        <Segments
          label={words.period}
          options={PERIODS.map((period) => [period, words.days(Number(period))] as const)}
          value={days()}
          onValue={setDays}
        />
      </div>
      <Loaded answer={answer}>
        {(found) => (
          <Show when={found().standings.length > 0} fallback={<Empty icon={ChartColumn} title={words.nothingEnded} />}>
            <div class="table-frame standings">
              <table class="table">
                <thead>
                  <tr>
                    <th>{words.profile}</th>
                    <th class="number">{words.successRate}</th>
                    <td class="wide-only" />
                    <th class="number">{words.medianTime}</th>
                    <th class="number">{words.perSuccess}</th>
                    <th class="number wide-only">{words.totalCost}</th>
                  </tr>
                </thead>
                <tbody>
                  <For each={found().standings}>
                    {({ profile, succeeded, failed, successRate, medianMs, cost, costPerSuccess }) => (
                      <tr>
                        <td class="main">{profile ?? words.noProfile}</td>
                        <td class="number">{successRate === null ? NOTHING : percent.format(successRate)}</td>
                        <td class="wide-only">
                          <span class="row">
                            <Meter tone="plain" share={successRate ?? 0} />
                            <span class="faint figure">{words.outOf(succeeded, succeeded + failed)}</span>
                          </span>
                        </td>
                        <td class="number">{medianMs === null ? NOTHING : formatDuration(medianMs)}</td>
                        <td class="number">{costPerSuccess ? <Cost of={costPerSuccess} /> : NOTHING}</td>
                        <td class="number soft wide-only">
                          <Cost of={cost} />
                        </td>
                      </tr>
                    )}
                  </For>
                </tbody>
              </table>
            </div>
            <p class="faint small">{words.compared}</p>
          </Show>
        )}
      </Loaded>
    </>
  );
}
