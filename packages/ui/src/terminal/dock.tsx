import { SquareTerminal } from "lucide";
import { lazy, Show } from "solid-js";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { handingBack, isPanelOpen, setHandingBack, togglePanel } from "./state.ts";

const Panel = lazy(() => import("./panel.tsx"));
const HandBackDialog = lazy(() => import("./hand-back-dialog.tsx"));

/** All of the terminal that the first page loads. */
export function TerminalDock(props: { projectId: string }) {
  useCommands(() => [
    { title: t.terminal.toggle, icon: SquareTerminal, keys: "mod+j", group: "app", run: togglePanel },
  ]);
  return (
    <>
      <Show when={isPanelOpen()}>
        <Panel projectId={props.projectId} />
      </Show>
      <Show when={handingBack()} keyed>
        {(run) => <HandBackDialog run={run} onClose={() => setHandingBack(undefined)} />}
      </Show>
    </>
  );
}
