import type { RunDetail } from "@railyard/core/api";
import { Clock, ScrollText } from "lucide";
import { For, Show } from "solid-js";
import { CheckResult } from "../checks/check-result.tsx";
import { paths } from "../data/paths.ts";
import { Badge } from "../kit/badge.tsx";
import { LinkButton } from "../kit/button.tsx";
import { Cost, Elapsed } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { stepLooks } from "../kit/looks.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Output, Prose } from "../kit/prose.tsx";
import { Quote } from "../kit/quote.tsx";
import { Empty } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { stepTitle } from "./live-step.ts";

type Chapter = RunDetail["story"][number];

const meaningOf = ({ kind, outcome }: Chapter) => t.run.story.outcomes[`${kind} ${outcome}`];

function headlineOf(chapter: Chapter) {
  const { status, stepId, summary, problem } = chapter;
  if (status === "running") return t.run.steps[stepId]?.doing ?? t.run.stepStatus.running;
  if (status === "waiting") return t.status.waitsFor[problem?.code ?? ""] ?? t.run.stepStatus.waiting;
  return meaningOf(chapter) ?? (problem ? t.run.stepStatus.failed : summary);
}

const Plan = (props: { plan: NonNullable<Chapter["plan"]> }) => (
  <Quote by={t.run.story.agentSays}>
    <Markdown text={props.plan.summary} />
    <details>
      <summary class="faint">{t.run.story.design}</summary>
      <Markdown
        text={[props.plan.design, ...props.plan.tasks.map((task, index) => `${index + 1}. ${task}`)].join("\n\n")}
      />
    </details>
  </Quote>
);

const Review = (props: { review: NonNullable<Chapter["review"]> }) => (
  <Quote by={t.run.story.agentSays}>
    <Markdown text={props.review.summary} />
    <For each={props.review.issues}>
      {({ file, line, problem }) => <Prose text={file ? `\`${file}${line ? `:${line}` : ""}\` ${problem}` : problem} />}
    </For>
  </Quote>
);

function Told(props: { run: RunDetail; chapter: Chapter }) {
  const { chapter } = props;
  const checks = () => props.run.receipts.findLast(({ attemptId }) => attemptId === chapter.attemptId)?.checks ?? [];
  const said = () => chapter.report ?? (chapter.kind === "decider" ? chapter.output : null);
  const printed = () => !chapter.problem && (chapter.kind === "shell" || chapter.kind === "plugin") && chapter.output;
  const isQuoted = () => Boolean(chapter.plan ?? chapter.review) || checks().length > 0;
  const detail = () => {
    if (isQuoted() || said()) return undefined;
    return chapter.problem?.message ?? (meaningOf(chapter) && chapter.kind !== "gate" ? chapter.summary : undefined);
  };
  return (
    <li class="chapter">
      <Icon
        {...stepLooks[chapter.status]}
        spin={chapter.status === "running"}
        label={t.run.stepStatus[chapter.status]}
      />
      <div class="stack">
        <div class="row chapter-head">
          <h3>{stepTitle(props.run, chapter.stepId)}</h3>
          <span class="soft truncate">{headlineOf(chapter)}</span>
          <Show when={chapter.review}>{(review) => <Badge>{t.run.story.score(review().score)}</Badge>}</Show>
          <span class="facts small push">
            <Show when={chapter.worker !== props.run.worker && chapter.worker}>
              {(worker) => <span>{t.workers.on(worker())}</span>}
            </Show>
            <Show when={chapter.cost.kind !== "none"}>
              <Cost of={chapter.cost} />
            </Show>
            <Elapsed of={[chapter]} />
          </span>
          <LinkButton
            kind="quiet"
            icon={ScrollText}
            label={t.run.story.openLog(stepTitle(props.run, chapter.stepId))}
            href={`${paths.run(props.run, "log")}?attempt=${chapter.attempt}`}
          />
        </div>
        <Show when={detail()}>{(text) => <Prose class="faint" text={text()} />}</Show>
        <Show when={chapter.plan}>{(plan) => <Plan plan={plan()} />}</Show>
        <Show when={printed()}>{(output) => <Output text={output()} />}</Show>
        <Show when={said()}>
          {(report) => (
            <Quote by={t.run.story.agentSays}>
              <Markdown text={report()} />
            </Quote>
          )}
        </Show>
        <Show when={chapter.review}>{(review) => <Review review={review()} />}</Show>
        <Show when={checks().length > 0}>
          <div class="card rows">
            <For each={checks()}>
              {(check) => <CheckResult of={check} folded={chapter !== props.run.story.at(-1)} />}
            </For>
          </div>
        </Show>
        <Show when={chapter.answer}>
          {(answer) => (
            <Quote by={t.run.story.youSaid}>
              <Prose text={answer()} />
            </Quote>
          )}
        </Show>
      </div>
    </li>
  );
}

/** The run, told from what the host recorded. No model writes it, and an agent's own words are marked as such. */
export const Story = (props: { run: RunDetail }) => (
  <Show when={props.run.story.length > 0} fallback={<Empty icon={Clock} title={t.run.story.notStarted} />}>
    <ol class="story">
      <For each={props.run.story}>{(chapter) => <Told run={props.run} chapter={chapter} />}</For>
    </ol>
  </Show>
);
