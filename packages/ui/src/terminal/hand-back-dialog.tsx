import { useNavigate } from "@solidjs/router";
import { createSignal } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField, Checkbox } from "../kit/fields.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import type { RunAddress } from "./state.ts";

export default function HandBackDialog(props: { run: RunAddress; onClose: () => void }) {
  const { projectId, runId } = props.run;
  const navigate = useNavigate();
  const [note, setNote] = createSignal("");
  const [stop, setStop] = createSignal(false);
  const handBack = useAction(
    async () => {
      const said = (!stop() && note().trim()) || undefined;
      const { run, editedFiles } = await api.handBackRun({ projectId, runId, note: said, stop: stop() });
      toast(t.takeover.handedBack(editedFiles.length));
      props.onClose();
      if (run.runId !== runId) navigate(paths.run(run));
    },
    { inline: true },
  );
  return (
    <Dialog
      title={t.takeover.backQuestion}
      submit={{ label: t.takeover.back }}
      action={handBack}
      onClose={props.onClose}
    >
      <p class="soft">{t.takeover.backDoes}</p>
      <AreaField
        label={t.takeover.note}
        hint={t.takeover.noteHint}
        maxLength={4000}
        disabled={stop()}
        value={note()}
        onValue={setNote}
      />
      <Checkbox checked={stop()} onValue={setStop}>
        {t.takeover.onlySave}
      </Checkbox>
    </Dialog>
  );
}
