import { useNavigate } from "@solidjs/router";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField } from "../kit/fields.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import type { LoopSummary } from "./loop-actions.ts";
import { TargetFields, useTarget } from "./target-fields.tsx";

const words = t.loops;

export function RunDialog(props: { loop: LoopSummary; isUnsaved?: boolean; onClose: () => void }) {
  const navigate = useNavigate();
  const target = useTarget();
  const [text, setText] = createSignal("");
  const spec = () => target.specId() ?? text().trim();
  const start = useAction(
    async () => {
      const { runs } = await api.startRuns({
        projectId: target.projectId() ?? "",
        loopId: props.loop.id,
        specs: props.loop.takesSpec ? [spec()] : [],
        originSurface: "dashboard",
      });
      if (runs[0]) navigate(paths.run(runs[0]));
    },
    { inline: true },
  );
  return (
    <Dialog
      title={words.runTitle(props.loop.name)}
      submit={{ label: words.run, disabled: !target.projectId() || (props.loop.takesSpec && !spec()) }}
      action={start}
      onClose={props.onClose}
    >
      <p class="soft">{props.loop.takesSpec ? words.runDoes : words.runDoesAlone}</p>
      <Show when={props.loop.status === "edited" || props.isUnsaved}>
        <Note tone="warn">{words.runsPublished}</Note>
      </Show>
      <Show when={target.projectId()} fallback={<Note>{words.needsProject}</Note>}>
        <TargetFields target={target} noSpec={props.loop.takesSpec ? words.newSpec : undefined} />
        <Show when={props.loop.takesSpec && target.specId() === undefined}>
          <AreaField label={words.work} hint={words.workHint} value={text()} onValue={setText} />
        </Show>
      </Show>
    </Dialog>
  );
}
