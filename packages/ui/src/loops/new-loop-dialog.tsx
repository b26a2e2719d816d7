import type { Definition } from "@railyard/core/api";
import { useNavigate } from "@solidjs/router";
import { createSignal } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Dialog } from "../kit/dialog.tsx";
import { TextField } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

const words = t.loops;

const idFrom = (name: string) =>
  (
    name
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join("-")
    .slice(0, 64);

/** A blank loop, or a fork: of the `definition` that is being edited, or else of what the server has. */
export function NewLoopDialog(props: {
  source?: { id: string; name: string; definition?: Definition };
  onClose: () => void;
}) {
  const { source } = props;
  const navigate = useNavigate();
  const [name, setName] = createSignal(source ? words.copyOf(source.name).slice(0, 200) : "");
  const [ownId, setId] = createSignal<string>();
  const id = () => ownId() ?? idFrom(name());
  const create = useAction(
    async () => {
      const from = source?.definition ? { definition: source.definition } : { forkOf: source?.id };
      navigate(paths.loop((await api.createLoop({ id: id(), name: name(), ...from })).id));
    },
    { inline: true },
  );
  return (
    <Dialog
      title={source ? words.forkTitle(source.name) : words.new}
      submit={{ label: words.create, disabled: !name().trim() || !id() }}
      action={create}
      onClose={props.onClose}
    >
      <TextField label={words.name} maxLength={200} value={name()} onValue={setName} />
      <TextField label={t.editor.id} hint={words.idHint} class="code" maxLength={64} value={id()} onValue={setId} />
    </Dialog>
  );
}
