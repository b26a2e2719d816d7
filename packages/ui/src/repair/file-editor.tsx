import { withEndingsOf } from "@railyard/core/api";
import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextArea, TextField } from "../kit/fields.tsx";
import { Loaded, Note } from "../kit/states.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";
import { patchBetween } from "./patch.ts";
import { type Address, newOperationId, useLook } from "./use-repair.ts";

export function FileEditor(props: { address: Address; path: string; acknowledged: boolean; onClose: () => void }) {
  const [starts, setStarts] = createSignal([1]);
  const { path } = props;
  const file = useLook(props.address, "read_file", () => ({ path, startLine: starts().at(-1) }));
  /** With the text and the hash that it began from, so that a file which has changed meanwhile is refused. */
  const [edit, setEdit] = createSignal<{ before: string; hash: string; text: string }>();
  const [reason, setReason] = createSignal("");
  const apply = useAction(
    async () => {
      const { before = "", text = "", hash } = edit() ?? {};
      await api.recoverRun({
        ...props.address,
        ...patchBetween(before, withEndingsOf(before, text)),
        action: "patch",
        operationId: newOperationId(),
        path,
        expectedHash: hash,
        reason: reason(),
        acknowledgeInterrupted: props.acknowledged,
      });
      toast(t.repair.applied(path));
      props.onClose();
    },
    { inline: true },
  );
  return (
    <Dialog
      title={path}
      submit={{ label: t.repair.apply, disabled: !edit() }}
      action={apply}
      onClose={props.onClose}
      wide
    >
      <Loaded answer={file}>
        {(read) => (
          <>
            <Show when={read().cut}>
              <Note tone="warn">{t.repair.tooLong}</Note>
            </Show>
            <TextArea
              class="code file-text"
              wrap="off"
              spellcheck={false}
              readOnly={read().cut}
              aria-label={t.repair.content(path)}
              value={edit()?.text ?? read().text}
              onValue={(text) => setEdit({ before: read().text, hash: read().hash, ...edit(), text })}
            />
            <Show when={read().startLine > 1 || read().endLine < read().totalLines}>
              <div class="row wrap">
                <span class="faint grow">{t.repair.lines(read().startLine, read().endLine, read().totalLines)}</span>
                <Button
                  disabled={Boolean(edit()) || read().startLine === 1}
                  onClick={() => setStarts(starts().slice(0, -1))}
                >
                  {t.repair.earlierLines}
                </Button>
                <Button
                  disabled={Boolean(edit()) || read().endLine >= read().totalLines}
                  onClick={() => setStarts([...starts(), read().endLine + 1])}
                >
                  {t.repair.laterLines}
                </Button>
              </div>
            </Show>
            <TextField
              label={t.repair.reason}
              hint={t.repair.reasonHint}
              required
              maxLength={2000}
              value={reason()}
              onValue={setReason}
            />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
