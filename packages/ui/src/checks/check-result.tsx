import { type Proof, type RunView, succeeded, summarize } from "@railyard/core/api";
import { ChevronDown } from "lucide";
import { type ParentProps, Show } from "solid-js";
import { Icon } from "../kit/icon.tsx";
import { passLook } from "../kit/looks.tsx";
import { Output } from "../kit/prose.tsx";
import { formatDuration } from "../text/format.ts";
import { t } from "../text/index.ts";
import "./checks.css";

type Result = RunView["checks"][number];

const verdictOf = ({ timedOut, exitCode }: Result) =>
  timedOut
    ? t.checks.timedOut
    : exitCode === null
      ? t.checks.killed
      : exitCode === 0
        ? t.checks.passed
        : t.checks.exited(exitCode);

export const CheckLine = (props: { of: Result }) => (
  <>
    <Icon {...passLook(succeeded(props.of))} label={verdictOf(props.of)} />
    <Show when={props.of.repository}>{(name) => <span class="medium">{name()}</span>}</Show>
    <code class="truncate grow" title={props.of.run}>
      {props.of.run}
    </code>
    <Show when={props.of.tests ? t.checks.counts(props.of.tests) : !succeeded(props.of) && verdictOf(props.of)}>
      {(text) => <span class="faint small figure">{text()}</span>}
    </Show>
    <span class="faint small figure">{formatDuration(props.of.durationMs)}</span>
  </>
);

/** It opens onto what the command printed, and is open from the start if that failed. */
export const CheckResult = (props: ParentProps<{ of: Proof["checks"][number]; folded?: boolean }>) => (
  <details class="check" open={!props.folded && !succeeded(props.of)}>
    <summary class="row">
      <CheckLine of={summarize(props.of)} />
      <Icon icon={ChevronDown} tone="plain" />
    </summary>
    <div class="stack">
      <Show when={props.of.output.trim()} fallback={<p class="faint">{t.checks.silent}</p>}>
        {(output) => <Output text={output()} />}
      </Show>
      {props.children}
    </div>
  </details>
);
