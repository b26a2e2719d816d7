import { createSignal, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Dialog } from "../kit/dialog.tsx";
import { TextField } from "../kit/fields.tsx";
import { Secret } from "../kit/secret.tsx";
import { t } from "../text/index.ts";

const words = t.workers;

export function NewWorker(props: { onClose: () => void }) {
  const [name, setName] = createSignal("");
  const [secret, setSecret] = createSignal<string>();
  const add = useAction(async () => setSecret((await api.addWorker({ name: name().trim() })).secret), { inline: true });
  return (
    <Show
      when={secret()}
      fallback={
        <Dialog title={words.add} submit={{ label: words.make }} action={add} onClose={props.onClose}>
          <TextField
            label={words.name}
            hint={words.nameHint}
            required
            maxLength={40}
            spellcheck={false}
            value={name()}
            onValue={setName}
          />
        </Dialog>
      }
    >
      {(token) => (
        <Dialog title={words.made(name())} onClose={props.onClose}>
          <Secret
            text={`export RAILYARD_WORKER_TOKEN=${token()}\nrailyard worker ${location.origin}`}
            note={words.start}
          />
        </Dialog>
      )}
    </Show>
  );
}
