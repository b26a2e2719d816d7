import { type ImportReport, listSome, type Meanings } from "@railyard/core/api";
import { createSignal, For, Index, type JSX, Show } from "solid-js";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { optionsOf, Select } from "../kit/fields.tsx";
import { PriorityIcon, SpecStatusIcon } from "../kit/looks.tsx";
import { t } from "../text/index.ts";

const words = t.imports;
const FIRST_ROWS = 50;

/** The first of a long list, and a button for the rest. */
function Shortened<Item>(props: { of: Item[]; children: (shown: () => Item[]) => JSX.Element }) {
  const [isWhole, setWhole] = createSignal(false);
  return (
    <Show when={props.of.length > 0}>
      <div class="stack">
        {props.children(() => (isWhole() ? props.of : props.of.slice(0, FIRST_ROWS)))}
        <Show when={!isWhole() && props.of.length > FIRST_ROWS}>
          <Button kind="quiet" onClick={() => setWhole(true)}>
            {words.showAll(props.of.length)}
          </Button>
        </Show>
      </div>
    </Show>
  );
}

const Remarks = (props: { title: string; of: (readonly [about: string, text: string])[] }) => (
  <Shortened of={props.of}>
    {(shown) => (
      <section class="stack tight" aria-label={props.title}>
        <h3 class="eyebrow">{props.title}</h3>
        <ul class="stack tight import-remarks">
          <For each={shown()}>
            {([about, text]) => (
              <li>
                <Show when={about}>
                  <span class="medium">{about}:</span>{" "}
                </Show>
                <span class="soft">{text}</span>
              </li>
            )}
          </For>
        </ul>
      </section>
    )}
  </Shortened>
);

const Specs = (props: { of: ImportReport["specs"] }) => (
  <div class="card table-frame">
    <table class="table">
      <thead>
        <tr>
          <th>{words.columns.spec}</th>
          <th>{words.columns.title}</th>
          <th class="number wide-only">{words.columns.criteria}</th>
          <th class="wide-only">{words.columns.needs}</th>
          <th class="wide-only">{words.columns.outcome}</th>
        </tr>
      </thead>
      <tbody>
        <For each={props.of}>
          {(spec) => (
            <tr classList={{ faint: spec.outcome !== "new" }}>
              <td class="figure">
                {t.common.specNumber(spec.id)}{" "}
                <Show when={spec.renumberedFrom}>{(id) => <span class="faint small">{words.was(id())}</span>}</Show>
              </td>
              <td class="main">
                <span class="row">
                  <SpecStatusIcon status={spec.status} />
                  <PriorityIcon priority={spec.priority} />
                  <span class="truncate" title={spec.where}>
                    {spec.title}
                  </span>
                </span>
              </td>
              <td class="number wide-only">{spec.criteria}</td>
              <td class="wide-only">{listSome(spec.prerequisites.map(t.common.specNumber), 3)}</td>
              <td class="wide-only">{words.outcomes[spec.outcome]}</td>
            </tr>
          )}
        </For>
      </tbody>
    </table>
  </div>
);

export const Report = (props: {
  report: ImportReport;
  onMeaning: (field: keyof Meanings, word: string, meaning: string) => void;
}) => (
  <>
    <Shortened of={props.report.dryRun ? props.report.words : []}>
      {(shown) => (
        <section class="stack tight" aria-label={words.words}>
          <h3 class="eyebrow">{words.words}</h3>
          <div class="import-words">
            <Index each={shown()}>
              {(one) => (
                <label class="stack tight">
                  <span class="row">
                    <span class="truncate">{words.word(one().field, one().word)}</span>
                    <span class="faint small figure">{words.specs(one().specs)}</span>
                    <Show when={one().isGuess}>
                      <Badge tone="warn">{words.guess}</Badge>
                    </Show>
                  </span>
                  <Select
                    value={one().meaning}
                    onValue={(meaning) => props.onMeaning(one().field, one().word, meaning)}
                    options={one().field === "status" ? optionsOf(t.status.spec) : optionsOf(t.status.priority)}
                  />
                </label>
              )}
            </Index>
          </div>
        </section>
      )}
    </Shortened>
    <Remarks title={words.skipped} of={props.report.skipped.map(({ where, reason }) => [where, reason] as const)} />
    <Remarks
      title={words.notes}
      of={props.report.notes.map(({ about, message }) => [listSome(about), message] as const)}
    />
    <Shortened of={props.report.specs}>{(shown) => <Specs of={shown()} />}</Shortened>
  </>
);
