import { decodeText } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { Upload } from "lucide";
import { createSignal } from "solid-js";
import { attempt, useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField, Checkbox, TextField } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

const words = t.loops;

export function ImportDialog(props: { onClose: () => void }) {
  const navigate = useNavigate();
  let chooser: HTMLInputElement | undefined;
  const [text, setText] = createSignal("");
  const [id, setId] = createSignal("");
  const [replace, setReplace] = createSignal(false);
  const send = useAction(
    async () => {
      const loop = await api.importLoop({ text: text(), id: id().trim() || undefined, replace: replace() });
      navigate(paths.loop(loop.id));
    },
    { inline: true },
  );
  function read(input: HTMLInputElement) {
    const [file] = input.files ?? [];
    if (file) attempt(file.arrayBuffer().then((bytes) => setText(decodeText(new Uint8Array(bytes)).text)));
    input.value = "";
  }
  return (
    <Dialog
      title={words.importTitle}
      submit={{ label: words.import, disabled: !text().trim() }}
      action={send}
      onClose={props.onClose}
      wide
    >
      <div class="row wrap">
        <p class="soft grow">{words.importDoes}</p>
        <Button icon={Upload} onClick={() => chooser?.click()}>
          {words.chooseFile}
        </Button>
        <input
          type="file"
          accept=".yaml,.yml,.json"
          hidden
          ref={chooser}
          onChange={(event) => read(event.currentTarget)}
        />
      </div>
      <AreaField label={words.fileText} class="code loop-file" spellcheck={false} value={text()} onValue={setText} />
      <TextField
        label={t.editor.id}
        hint={words.importIdHint}
        class="code"
        maxLength={64}
        value={id()}
        onValue={setId}
      />
      <Checkbox checked={replace()} onValue={setReplace}>
        {words.replace}
      </Checkbox>
    </Dialog>
  );
}
