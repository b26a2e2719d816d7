import { isTerminal, type RunDetail } from "@railyard/core/api";
import { Check, Eye, Play } from "lucide";
import { createSignal, For, Match, Show, Switch } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { stored } from "../data/stored.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Form, TextArea } from "../kit/fields.tsx";
import { runLook, runLooks } from "../kit/looks.tsx";
import { Markdown } from "../kit/markdown.tsx";
import { Message } from "../kit/prose.tsx";
import { Note } from "../kit/states.tsx";
import { TakenOver } from "../terminal/takeover.tsx";
import { formatMoment } from "../text/format.ts";
import { t } from "../text/index.ts";
import { ResumeDialog } from "./resume-dialog.tsx";
import "./standing.css";

/** A question or an approval. The reply names the attempt that the user saw, so that it never answers a later one. */
function Asking(props: { run: RunDetail }) {
  const { projectId, runId } = props.run;
  const [text, setText] = stored(`answer.${runId}`, "");
  const isApproval = () => props.run.reason === "approval";
  const send = useAction(async (reply: { answer: string } | { approve: true }) => {
    await api.resumeRun({ projectId, runId, expectedAttempt: props.run.steps.at(-1)?.attempt, ...reply });
    setText(null);
  });
  const [isResuming, setResuming] = createSignal(false);
  /** The host asks, and no agent would hear an objection. */
  const isHosts = () => props.run.remedy !== null;
  const label = () => (isApproval() ? t.run.objection : t.run.answer);
  return (
    <Note tone="warn" icon={runLooks.waiting.icon}>
      <Form onSubmit={() => text().trim() && send.run({ answer: text() })}>
        <div class="stack tight">
          <h2 classList={{ unseen: isApproval() }}>{isApproval() ? t.run.approval : t.run.question}</h2>
          <Markdown text={props.run.message ?? ""} />
        </div>
        <Show when={!isHosts()}>
          <TextArea aria-label={label()} placeholder={label()} maxLength={20_000} value={text()} onValue={setText} />
        </Show>
        <div class="row wrap">
          <Show when={isApproval()}>
            <Button
              kind="primary"
              icon={Check}
              disabled={!isHosts() && text().trim() !== ""}
              busy={send.isBusy()}
              onClick={() => send.run({ approve: true })}
            >
              {t.run.approve}
            </Button>
          </Show>
          <Show when={!isHosts()} fallback={<Button onClick={() => setResuming(true)}>{t.run.resumeInstead}</Button>}>
            <Button
              type="submit"
              kind={isApproval() ? undefined : "primary"}
              disabled={text().trim() === ""}
              busy={send.isBusy() && text().trim() !== ""}
            >
              {isApproval() ? t.run.sendObjection : t.run.sendAnswer}
            </Button>
          </Show>
          <Show when={isApproval()}>
            <LinkButton href={paths.run(props.run, "changes")}>{t.run.readChanges}</LinkButton>
          </Show>
        </div>
      </Form>
      <Show when={isResuming()}>
        <ResumeDialog run={props.run} onClose={() => setResuming(false)} />
      </Show>
    </Note>
  );
}

function override({ projectId, runId, steps, warnings }: RunDetail) {
  const expectedAttempt = steps.at(-1)?.attempt;
  confirm({
    title: t.run.override.title,
    does: t.run.override.does,
    label: t.run.override.confirm,
    cautions: warnings.filter(({ code }) => code === "old_failures").map(({ message }) => message),
    work: () => api.resumeRun({ projectId, runId, expectedAttempt, overOldFailures: true }),
  });
}

function Stopped(props: { run: RunDetail }) {
  const [isResuming, setResuming] = createSignal(false);
  const isOver = () => props.run.status === "succeeded" || isTerminal(props.run.decision);
  const waitsForBudget = () => props.run.reason === "budget" && props.run.resumeAt !== null;
  const resumeLabel = () =>
    props.run.resumeAt ? t.run.resume.now : props.run.reason === "budget" ? t.run.resume.raise : t.run.resume.open;
  return (
    <Note {...runLook(props.run)}>
      <div class="standing">
        <div class="stack tight">
          <Message text={props.run.message ?? ""} />
          <Show when={!isOver() && props.run.reason !== "approval" && props.run.remedy}>
            {(remedy) => <Message text={`${remedy()}.`} />}
          </Show>
          <Show when={props.run.resumeAt}>{(at) => <p>{t.run.goesOnAt(formatMoment(at()))}</p>}</Show>
        </div>
        <div class="row wrap">
          <Switch>
            <Match when={props.run.status === "succeeded" && props.run.parentId}>
              {(runId) => (
                <LinkButton href={paths.run({ ...props.run, runId: runId() })}>{t.race.openWhole}</LinkButton>
              )}
            </Match>
            <Match when={props.run.reason !== "budget" && props.run.waitsForPart}>
              {(runId) => (
                <LinkButton kind="primary" href={paths.run({ ...props.run, runId: runId() })}>
                  {t.race.openPart}
                </LinkButton>
              )}
            </Match>
            <Match when={isOver()}>
              <LinkButton
                kind={isTerminal(props.run.decision) ? undefined : "primary"}
                icon={Eye}
                href={paths.delivery(props.run)}
              >
                {isTerminal(props.run.decision) ? t.run.openDelivery : t.run.review}
              </LinkButton>
            </Match>
            <Match when={waitsForBudget()}>
              <LinkButton href={paths.settings("budgets", props.run.projectId)}>{t.run.openBudgets}</LinkButton>
            </Match>
            <Match when={props.run.reason === "provider_off"}>
              <LinkButton href={paths.settings("providers")}>{t.run.openProviders}</LinkButton>
            </Match>
            <Match when={props.run.status !== "queued"}>
              <Button kind="primary" icon={Play} onClick={() => setResuming(true)}>
                {resumeLabel()}
              </Button>
              <Show when={props.run.excusable}>
                <Button onClick={() => override(props.run)}>{t.run.override.open}</Button>
              </Show>
              <Show when={props.run.status === "failed"}>
                <LinkButton href={paths.run(props.run, "diagnosis")}>{t.run.diagnose}</LinkButton>
              </Show>
            </Match>
          </Switch>
        </div>
      </div>
      <Show when={isResuming()}>
        <ResumeDialog run={props.run} onClose={() => setResuming(false)} />
      </Show>
    </Note>
  );
}

/** What has happened, and the one next thing to do. */
export const Standing = (props: { run: RunDetail }) => (
  <>
    <Switch>
      <Match when={props.run.takenOverAt}>
        <TakenOver run={props.run} />
      </Match>
      <Match when={props.run.waitsForPart}>
        <Stopped run={props.run} />
      </Match>
      {/* The comparison asks for the choice. */}
      <Match when={props.run.race && props.run.reason === "approval"}>{null}</Match>
      <Match
        when={props.run.status === "waiting" && (props.run.reason === "question" || props.run.reason === "approval")}
      >
        <Asking run={props.run} />
      </Match>
      <Match when={props.run.message}>
        <Stopped run={props.run} />
      </Match>
    </Switch>
    <For each={props.run.warnings}>
      {(warning) => (
        <Note tone="warn">
          <Message text={warning.message} />
        </Note>
      )}
    </For>
  </>
);
