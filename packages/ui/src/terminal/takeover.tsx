import { isAtRest, type RunView } from "@railyard/core/api";
import { Hand, SquareTerminal, Undo2 } from "lucide";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { type RunAddress, setHandingBack, showTerminal } from "./state.ts";

const openSession = async ({ projectId, runId }: RunAddress) =>
  showTerminal((await api.takeOverRun({ projectId, runId })).id);

export const openInWorktree = async ({ projectId, runId }: RunAddress) =>
  showTerminal((await api.openTerminal({ projectId, runId })).id);

export const takeOver = (run: RunView) =>
  confirm({
    title: t.takeover.question,
    does: isAtRest(run) ? t.takeover.does : `${t.takeover.stops} ${t.takeover.does}`,
    cautions: [t.takeover.unobserved],
    label: t.takeover.take,
    work: () => openSession(run),
  });

export const HandBackButton = (props: { run: RunAddress }) => (
  <Button kind="primary" icon={Undo2} onClick={() => setHandingBack({ ...props.run })}>
    {t.takeover.back}
  </Button>
);

export function TakenOver(props: { run: RunView }) {
  const open = useAction(() => openSession(props.run));
  return (
    <Note tone="special" icon={Hand}>
      <div class="standing">
        <p>{t.takeover.held}</p>
        <div class="row wrap">
          <Button icon={SquareTerminal} busy={open.isBusy()} onClick={() => open.run()}>
            {t.takeover.showSession}
          </Button>
          <HandBackButton run={props.run} />
        </div>
      </div>
    </Note>
  );
}
