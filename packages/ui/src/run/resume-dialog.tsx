import type { RunDetail } from "@railyard/core/api";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AmountField, Checkbox, optionsOf } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { Failure, Loading } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { stepName } from "./live-step.ts";

type Limit = keyof typeof t.run.resume.limits;

/** Shows what would run again and be paid for, before anything does. */
export function ResumeDialog(props: { run: RunDetail; onClose: () => void }) {
  const address = { projectId: props.run.projectId, runId: props.run.runId };
  const [invalidate, setInvalidate] = createSignal<string[]>([]);
  const [limits, setLimits] = createSignal<Partial<Record<Limit, string>>>(
    Object.fromEntries(Object.entries(props.run.suggestedLimits).map(([name, value]) => [name, `${value}`])),
  );
  const request = (given: Record<string, string>) => ({
    ...address,
    invalidate: invalidate(),
    ...Object.fromEntries(
      Object.entries(given).flatMap(([name, text]) => (text ? [[name, Number(text)] as const] : [])),
    ),
  });
  const resume = useAction(() => api.resumeRun(request(limits())).then(props.onClose), { inline: true });
  // The steps do not depend on how high a limit is, so a half-typed one is not sent.
  const suggested = limits();
  const plan = useAnswer("planResume", () => (resume.isBusy() ? undefined : request(suggested)), { keep: true });
  const finished = () => [
    ...new Set(
      props.run.story.filter(({ status, kind }) => status === "ok" && kind !== "start").map(({ stepId }) => stepId),
    ),
  ];
  const setLimitsOf = () => optionsOf(t.run.resume.limits).filter(([name]) => props.run[name] !== null);

  return (
    <Dialog title={t.run.resume.title} submit={{ label: t.run.resume.confirm }} action={resume} onClose={props.onClose}>
      <For each={setLimitsOf()}>
        {([name, label]) => (
          <AmountField
            label={label}

            value={limits()[name] ?? `${props.run[name]}`}
            onValue={(text) => setLimits({ ...limits(), [name]: text })}
          />
        )}
      </For>
      <Failure error={resume.error() ? undefined : plan.error} />
      <Show when={plan.value} fallback={plan.error ? undefined : <Loading />}>
        {(resumption) => (
          <ol class="card rows" aria-label={t.run.resume.plan}>
            <For each={resumption().steps}>
              {(step) => (
                <li class="row">
                  <div class="grow">
                    <span class="medium">{stepName(step.stepId)}</span>
                    <Prose class="faint small" text={step.why} />
                  </div>
                  <Badge tone={step.paid ? "warn" : "plain"}>
                    {step.paid ? t.run.resume.paid : t.run.resume.actions[step.action]}
                  </Badge>
                </li>
              )}
            </For>
          </ol>
        )}
      </Show>
      <Show when={finished().length > 0}>
        <details>
          <summary class="soft">{t.run.resume.redo}</summary>
          <div class="facts">
            <For each={finished()}>
              {(id) => (
                <Checkbox
                  checked={invalidate().includes(id)}
                  onValue={(on) =>
                    setInvalidate(on ? [...invalidate(), id] : invalidate().filter((other) => other !== id))
                  }
                >
                  {stepName(id)}
                </Checkbox>
              )}
            </For>
          </div>
        </details>
      </Show>
    </Dialog>
  );
}
