import { allPages, type CostReport, ledgerCsv, tokensIn } from "@railyard/core/api";
import { ChartColumn, Download } from "lucide";
import { createMemo, type JSX, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProjects } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { saveFile } from "../kit/download.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { optionsOf, Segments, Select } from "../kit/fields.tsx";
import { Cost } from "../kit/figures.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { formatCompact } from "../text/format.ts";
import { t } from "../text/index.ts";
import { Breakdown } from "./breakdown.tsx";
import { BudgetRows } from "./budgets.tsx";
import { Chart, type Measure } from "./chart.tsx";
import "./spend.css";

const RANGES = ["7", "30", "90"] as const;

const tokensHint = ({ calls, usage }: CostReport["total"]) =>
  calls > 0 && tokensIn(usage) === 0 ? t.spend.tokensUnknown : t.spend.tokensHint(formatCompact(tokensIn(usage)));

const Tile = (props: { name: string; hint: string; children: JSX.Element }) => (
  <div class="card padded">
    <dt class="eyebrow">{props.name}</dt>
    <dd class="tile-figure figure">{props.children}</dd>
    <dd class="faint small">{props.hint}</dd>
  </div>
);

const Tiles = (props: { report: CostReport }) => (
  <dl class="tiles">
    <Tile name={t.spend.billed} hint={t.spend.billedHint}>
      <Cost of={props.report.total.cost} />
    </Tile>
    <Tile name={t.spend.subscription} hint={t.spend.subscriptionHint}>
      <Cost of={props.report.total.apiEquivalent} />
    </Tile>
    <Tile name={t.spend.perSpec} hint={t.spend.perSpecHint(props.report.mergedSpecs)}>
      <Show when={props.report.costPerMergedSpec} fallback="–">
        {(cost) => <Cost of={cost()} />}
      </Show>
    </Tile>
    <Tile name={t.spend.calls} hint={tokensHint(props.report.total)}>
      {props.report.total.calls.toLocaleString(t.locale)}
    </Tile>
  </dl>
);

async function download(range: { projectId?: string; days: number }) {
  const calls = await allPages(async (after?: string) => {
    const page = await api.listCalls({ ...range, after });
    return [page.calls, page.nextAfter];
  });
  saveFile("railyard-calls.csv", ledgerCsv(calls), "text/csv");
}

export default function SpendPage() {
  const projects = useProjects();
  const [projectId, setProjectId] = useQueryValue("project");
  const [days, setDays] = useQueryValue("days", RANGES);
  const [by, setBy] = useQueryValue(
    "by",
    optionsOf(t.spend.groups).map(([group]) => group),
  );
  const [chosen, setMeasure] = useQueryValue<Measure>("measure", ["cost", "apiEquivalent"]);
  const range = () => ({ projectId: projectId(), days: Number(days() ?? 30) });
  const byDay = useAnswer("getCost", () => ({ ...range(), by: "day" as const }), { keep: true, whole: true });
  const grouped = useAnswer("getCost", () => ({ ...range(), by: by() ?? "provider", daily: true }), {
    keep: true,
    whole: true,
  });
  const has = (measure: Measure) => (byDay.value?.total[measure].kind ?? "none") !== "none";
  const measure = (): Measure =>
    has("cost") && has("apiEquivalent") ? (chosen() ?? "cost") : has("apiEquivalent") ? "apiEquivalent" : "cost";
  const rows = createMemo(() =>
    (grouped.value?.rows ?? [])
      .filter((row) => row[measure()].kind !== "none")
      .toSorted((a, b) => (b[measure()].usd ?? 0) - (a[measure()].usd ?? 0)),
  );
  const exporting = useAction(() => download(range()));

  return (
    <Page
      title={t.shell.spend}
      width="wide"
      actions={
        <Button icon={Download} busy={exporting.isBusy()} onClick={() => exporting.run()}>
          {t.spend.export}
        </Button>
      }
    >
      <div class="row wrap">
        <Select
          class="fit"
          aria-label={t.spend.project}
          value={projectId() ?? ""}
          onValue={setProjectId}
          options={[["", t.common.allProjects], ...projects.all().map(({ id, name }) => [id, name] as const)]}
        />
        <Segments
          label={t.spend.range}
          options={RANGES.map((one) => [one, t.spend.days(Number(one))] as const)}
          value={days() ?? "30"}
          onValue={setDays}
        />
      </div>
      <Loaded answer={byDay}>
        {(report) => (
          <>
            <Tiles report={report()} />
            <div class="with-aside spend">
              <section class="card">
                <div class="card-head row wrap">
                  <h2 class="grow figure">{t.spend.overTime}</h2>
                  <Show when={has("cost") && has("apiEquivalent")}>
                    <Select
                      class="fit"
                      aria-label={t.spend.measure}
                      options={optionsOf(t.spend.measures)}
                      value={measure()}
                      onValue={setMeasure}
                    />
                  </Show>
                  <Segments
                    label={t.spend.by}
                    options={optionsOf(t.spend.groups)}
                    value={by() ?? "provider"}
                    onValue={setBy}
                  />
                </div>
                <Show
                  when={report().total.calls > 0}
                  fallback={<Empty icon={ChartColumn} title={t.spend.empty} text={t.spend.emptyText} />}
                >
                  <Chart byDay={report()} rows={rows()} measure={measure()} />
                  <Loaded answer={grouped}>
                    {() => <Breakdown title={t.spend.groups[by() ?? "provider"]} rows={rows()} measure={measure()} />}
                  </Loaded>
                </Show>
              </section>
              <div class="stack">
                <section class="card">
                  <div class="card-head">
                    <h2 class="grow">{t.spend.budgets}</h2>
                    <LinkButton kind="quiet" href={paths.settings("budgets", projectId())}>
                      {report().budgets.length > 0 ? t.spend.editBudgets : t.spend.setBudget}
                    </LinkButton>
                  </div>
                  <BudgetRows budgets={report().budgets} />
                </section>
                <p class="faint small">{t.spend.legend(report().timeZone)}</p>
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
