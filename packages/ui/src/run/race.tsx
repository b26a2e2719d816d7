import { clip, firstLine, listSome, type RunDetail, type Standing } from "@railyard/core/api";
import { Check, ShieldAlert, ShieldCheck } from "lucide";
import { For, type JSX, Match, Show, Switch } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Badge } from "../kit/badge.tsx";
import { Button, LinkButton } from "../kit/button.tsx";
import { Cost } from "../kit/figures.tsx";
import { passLook } from "../kit/looks.tsx";
import { Prose } from "../kit/prose.tsx";
import { formatDuration } from "../text/format.ts";
import { t } from "../text/index.ts";

const words = t.race;

const Checks = (props: { of: Standing }) => (
  <Switch>
    <Match when={props.of.verified}>
      <Badge tone="good" icon={ShieldCheck}>
        {t.status.verified}
      </Badge>
    </Match>
    <Match when={props.of.commit}>
      <Badge tone="warn" icon={ShieldAlert}>
        {t.status.unverified}
      </Badge>
    </Match>
    <Match when={props.of.failure}>
      {(failure) => (
        <>
          <Badge {...passLook(false)}>{words.noCommit}</Badge>
          <Prose class="faint small" text={clip(firstLine(failure()), 200)} />
        </>
      )}
    </Match>
  </Switch>
);

const CrossTest = (props: { result: Standing["crossTests"][number] | undefined }) => (
  <Show when={props.result} fallback={<span class="faint">{words.notApplicable}</span>}>
    {(result) => (
      <Show when={result().passed !== null} fallback={<Badge tone="warn">{words.notRun}</Badge>}>
        <Badge {...passLook(result().passed === true)}>{result().passed ? words.passes : words.fails}</Badge>
        <Show when={result().failures.length > 0}>
          <Prose class="faint small" text={listSome(result().failures, 3, "; ")} />
        </Show>
      </Show>
    )}
  </Show>
);

/** The candidates side by side, best first, with the rows in the order in which they count. */
export function Race(props: { run: RunDetail; race: NonNullable<RunDetail["race"]> }) {
  const { projectId, runId } = props.run;
  const isOpen = () => props.run.reason === "approval" && props.run.waitsForPart === null;
  const choose = useAction((choice: string) =>
    api.resumeRun({ projectId, runId, choice, expectedAttempt: props.run.steps.at(-1)?.attempt }),
  );
  const testers = () => [...new Set(props.race.ranking.flatMap(({ crossTests }) => crossTests.map(({ of }) => of)))];
  const Row = (row: { name: string; children: (one: Standing, place: number) => JSX.Element }) => (
    <tr>
      <th scope="row">{row.name}</th>
      <For each={props.race.ranking}>{(one, place) => <td>{row.children(one, place())}</td>}</For>
    </tr>
  );
  return (
    <section class="card" aria-label={words.title}>
      <div class="card-head row wrap">
        <h2>{isOpen() ? words.choose : words.title}</h2>
        <Show when={props.race.ranking[0]?.commit}>
          <span class="faint">{`${props.race.why}.`}</span>
        </Show>
      </div>
      <div class="table-frame" role="group" aria-label={words.comparison} tabindex="0">
        <table class="table race">
          <thead>
            <tr>
              <td />
              <For each={props.race.ranking}>
                {(one, place) => (
                  <th scope="col">
                    <span class="row wrap">
                      <a class="link" href={paths.run({ projectId, runId: one.runId })}>
                        {words.placed(place() + 1, one.name)}
                      </a>
                      <Show when={one.name === props.race.chosen}>
                        <Badge tone="accent" icon={Check}>
                          {words.chosen}
                        </Badge>
                      </Show>
                    </span>
                    {one.model}
                  </th>
                )}
              </For>
            </tr>
          </thead>
          <tbody>
            <Row name={words.checks}>{(one) => <Checks of={one} />}</Row>
            <For each={testers()}>
              {(tester) => (
                <Row name={words.testsOf(tester)}>
                  {(one) => <CrossTest result={one.crossTests.find(({ of }) => of === tester)} />}
                </Row>
              )}
            </For>
            <Row name={words.findings}>
              {(one) => (
                <For each={one.findings} fallback={<span class="faint">{words.none}</span>}>
                  {({ message }) => <Prose class="small" text={clip(message, 300)} />}
                </For>
              )}
            </Row>
            <Row name={words.size}>
              {(one) => (
                <>
                  <span class="figure">{words.lines(one.linesAdded, one.linesRemoved)}</span>
                  <p class="faint small">{listSome(one.files, 4)}</p>
                </>
              )}
            </Row>
            <Row name={words.cost}>
              {(one) => (
                <>
                  <Cost of={one.cost} />
                  <p class="faint small">{formatDuration(one.activeMs)}</p>
                </>
              )}
            </Row>
            <Row name={t.run.story.agentSays}>
              {(one) => <Prose class="soft small" text={clip(one.report ?? "", 300)} />}
            </Row>
            <Row name={words.change}>
              {(one, place) => (
                <span class="row wrap">
                  <LinkButton
                    href={paths.run({ projectId, runId: one.runId }, "changes")}
                    aria-label={words.readOf(one.name)}
                  >
                    {words.read}
                  </LinkButton>
                  <Show when={isOpen() && one.commit}>
                    <Button
                      kind={place === 0 ? "primary" : undefined}
                      disabled={choose.isBusy()}
                      aria-label={words.deliverOf(one.name)}
                      onClick={() => choose.run(one.name)}
                    >
                      {words.deliver}
                    </Button>
                  </Show>
                </span>
              )}
            </Row>
          </tbody>
        </table>
      </div>
    </section>
  );
}
