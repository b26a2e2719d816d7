import {
  isAtRest,
  MAX_MESSAGE_CHARACTERS,
  type MessageView,
  type RunDetail,
  type SteeringView,
} from "@railyard/core/api";
import { Check, CheckCheck, Send, SkipForward, TriangleAlert } from "lucide";
import { For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { AreaField, Form } from "../kit/fields.tsx";
import type { Look } from "../kit/icon.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { stepName } from "./live-step.ts";

const LOOKS: Record<MessageView["state"], Look> = {
  sent: { icon: Check, tone: "plain" },
  read: { icon: CheckCheck, tone: "good" },
  unread: { icon: TriangleAlert, tone: "warn" },
};

const Sent = (props: { message: MessageView }) => (
  <li class="sent-message">
    <p>{props.message.text}</p>
    <span role="status">
      <Badge {...LOOKS[props.message.state]}>
        {props.message.read
          ? t.steering.readIn(stepName(props.message.read.stepId))
          : t.steering.states[props.message.state]}
      </Badge>
    </span>
  </li>
);

function Composer(props: { run: RunDetail; listener: SteeringView["listener"] }) {
  const { projectId, runId } = props.run;
  const [text, setText] = stored(`message.${runId}`, "");
  const send = useAction(async () => {
    const words = text();
    await api.sendMessage({ projectId, runId, text: words });
    if (text() === words) setText(null);
  });
  const hint = () => t.steering.hints[props.listener ? (props.listener.live ? "live" : "afterTurn") : "nextAgent"];
  function finish() {
    const stepId = props.listener?.stepId ?? "";
    confirm({
      title: t.steering.finishTitle(stepName(stepId)),
      does: t.steering.finishDoes,
      label: t.steering.finish,
      work: () => api.finishStep({ projectId, runId, stepId }),
    });
  }
  useCommands(() => [
    props.listener?.finish === "possible" && { title: t.steering.finish, icon: SkipForward, run: finish },
  ]);
  return (
    <Form onSubmit={() => text().trim() && send.run()}>
      <AreaField
        label={t.steering.label}
        hint={hint()}
        rows={2}
        maxLength={MAX_MESSAGE_CHARACTERS}
        value={text()}
        onValue={setText}
      />
      <div class="row wrap">
        <Button type="submit" kind="primary" icon={Send} disabled={text().trim() === ""} busy={send.isBusy()}>
          {t.steering.send}
        </Button>
        <Show when={props.listener && props.listener.finish !== "impossible"}>
          <Button icon={SkipForward} busy={props.listener?.finish === "requested"} onClick={finish}>
            {t.steering.finish}
          </Button>
        </Show>
      </div>
    </Form>
  );
}

/** What was said to the run, and while it is under way the means to say more. */
export function Steering(props: { run: RunDetail }) {
  const { projectId, runId } = props.run;
  const steering = useAnswer("getSteering", () => ({ projectId, runId }));
  const messages = () => steering.value?.messages ?? [];
  const isOpen = () => props.run.purpose !== "proof" && !isAtRest(props.run);
  return (
    <Show when={isOpen() || messages().length > 0}>
      <section class="card padded stack" aria-label={t.steering.title}>
        <Show when={messages().length > 0}>
          <h2 class="eyebrow">{t.steering.title}</h2>
          <ol class="stack tight">
            <For each={messages()}>{(message) => <Sent message={message} />}</For>
          </ol>
        </Show>
        <Show when={isOpen()}>
          <Composer run={props.run} listener={steering.value?.listener ?? null} />
        </Show>
      </section>
    </Show>
  );
}
