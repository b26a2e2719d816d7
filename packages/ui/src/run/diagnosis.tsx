import { isAtRest, type RunDetail } from "@railyard/core/api";
import { ChevronDown } from "lucide";
import { For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { Ago } from "../kit/figures.tsx";
import { Icon } from "../kit/icon.tsx";
import { Output, Prose } from "../kit/prose.tsx";
import { Loaded } from "../kit/states.tsx";
import { Repair } from "../repair/repair.tsx";
import { BugReport } from "../settings/bug-report.tsx";
import { t } from "../text/index.ts";
import { stepName } from "./live-step.ts";

const Fact = (props: { name: string; value: string | null; code?: boolean }) => (
  <Show when={props.value}>
    <dt>{props.name}</dt>
    <dd classList={{ code: props.code }}>{props.value}</dd>
  </Show>
);

export function Diagnosis(props: { run: RunDetail }) {
  const address = { projectId: props.run.projectId, runId: props.run.runId };
  const answer = useAnswer("diagnoseRun", () => address);
  const settle = useAction(() => api.settleRun(address));
  const words = t.run.diagnosis;
  const isRepairable = () => isAtRest(props.run) && props.run.status !== "succeeded" && props.run.worktree !== null;
  return (
    <Loaded answer={answer}>
      {(diagnosis) => (
        <div class="stack loose">
          <section class="card">
            <div class="card-head row wrap">
              <h3 class="grow">{words.title}</h3>
              <Show when={diagnosis().cause}>{(cause) => <Badge tone="bad">{words.causes[cause()]}</Badge>}</Show>
              <Show when={diagnosis().recommendation === "prepare_delivery"}>
                <Button busy={settle.isBusy()} onClick={() => settle.run()}>
                  {words.settle}
                </Button>
              </Show>
              <BugReport runId={props.run.runId} />
            </div>
            <div class="card-body stack">
              <Prose text={diagnosis().reason} />
              <dl class="properties tight">
                <Fact name={words.checks} value={diagnosis().evidence.checks.reason} />
                <Fact name={words.review} value={diagnosis().evidence.review.reason} />
                <Fact name={words.resumesAt} value={stepName(diagnosis().resumePhase ?? "")} />
                <Fact name={words.edited} value={diagnosis().scope.editedFiles.join(", ")} code />
                <Fact name={words.worktree} value={diagnosis().scope.worktree} code />
                <Fact name={words.snapshot} value={diagnosis().scope.snapshot} code />
                <Fact name={words.command} value={diagnosis().command} code />
              </dl>
            </div>
          </section>
          <Show when={isRepairable() && diagnosis().scope.available}>
            <Repair
              address={address}
              wasCutShort={props.run.steps.at(-1)?.outcome === "interrupted" || props.run.status === "cancelled"}
            />
          </Show>
          <Show when={diagnosis().failures.length > 0}>
            <section class="card">
              <h3 class="card-head">{words.failures}</h3>
              <div class="rows">
                <For each={diagnosis().failures.toReversed()}>
                  {(failure) => (
                    <details class="check">
                      <summary class="row">
                        <span class="medium">{stepName(failure.stepId)}</span>
                        <span class="faint truncate grow">{failure.error}</span>
                        <Show when={failure.endedAt}>
                          {(at) => (
                            <span class="faint small">
                              <Ago at={at()} />
                            </span>
                          )}
                        </Show>
                        <Icon icon={ChevronDown} tone="plain" />
                      </summary>
                      <div class="stack">
                        <Output text={failure.error} />
                      </div>
                    </details>
                  )}
                </For>
              </div>
            </section>
          </Show>
        </div>
      )}
    </Loaded>
  );
}
