import type { AutopilotView } from "@railyard/core/api";
import { Pause, Play, RotateCcw, X } from "lucide";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button, type ButtonKind } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { Choice } from "./choice.tsx";

const words = t.autopilot;

interface Question {
  title: string;
  does: string;
  submit: string;
  dismiss?: string;
  option: string;
  optionHint: string;
  kind?: ButtonKind;
  isChosen?: boolean;
  work: (isChosen: boolean) => Promise<unknown>;
}

function Asking(props: Question & { onClose: () => void }) {
  const [isChosen, setChosen] = createSignal(props.isChosen ?? false);
  const action = useAction(() => props.work(isChosen()).then(props.onClose), { inline: true });
  return (
    <Dialog
      title={props.title}
      submit={{ label: props.submit, kind: props.kind }}
      dismiss={props.dismiss}
      action={action}
      onClose={props.onClose}
    >
      <p class="soft">{props.does}</p>
      <Choice label={props.option} hint={props.optionHint} checked={isChosen()} onValue={setChosen} />
    </Dialog>
  );
}

/** For an autopilot that has not ended. */
export function Controls(props: { pilot: AutopilotView }) {
  const address = { projectId: props.pilot.projectId, autopilotId: props.pilot.autopilotId };
  const [asked, ask] = createSignal<Question>();
  const isPaused = () => props.pilot.status === "paused";
  const hasFailure = () => props.pilot.specs.some(({ standing, inScope }) => inScope && standing === "failed");
  const canRetry = () => !isPaused() && (props.pilot.status === "waiting" || hasFailure());
  const pause = useAction(() => api.pauseAutopilot(address));
  const resume = () =>
    ask({
      ...words.resume,
      isChosen: canRetry() && hasFailure(),
      work: (retry) => api.resumeAutopilot({ ...address, retry }),
    });
  const cancel = () =>
    ask({ ...words.cancel, kind: "danger", work: (stopRuns) => api.cancelAutopilot({ ...address, stopRuns }) });
  useCommands(() => [
    isPaused()
      ? { title: words.resume.open, icon: Play, run: resume }
      : { title: words.pause, icon: Pause, run: pause.run },
    { title: words.cancel.submit, icon: X, run: cancel },
  ]);
  return (
    <div class="row wrap">
      <Button
        kind={isPaused() ? "primary" : undefined}
        icon={isPaused() ? Play : Pause}
        busy={pause.isBusy()}
        onClick={() => (isPaused() ? resume() : pause.run())}
      >
        {isPaused() ? words.resume.open : words.pause}
      </Button>
      <Show when={canRetry()}>
        <Button icon={RotateCcw} onClick={resume}>
          {words.resume.retryOpen}
        </Button>
      </Show>
      <Button onClick={cancel}>{words.cancel.open}</Button>
      <Show when={asked()} keyed>
        {(question) => <Asking {...question} onClose={() => ask(undefined)} />}
      </Show>
    </div>
  );
}
