import type { ConnectionKind, ConnectionView } from "@railyard/core/api";
import { createMemo, createSignal } from "solid-js";
import { api } from "../data/api.ts";
import { Dialog } from "../kit/dialog.tsx";
import { SelectField } from "../kit/fields.tsx";
import { type Entry, entriesOf, type Schema } from "../settings/entries.ts";
import { EntryRows, useEntryForm } from "../settings/entry-form.tsx";
import { t } from "../text/index.ts";

const words = t.connections;

export function entriesFor(kind: ConnectionKind | undefined, connection?: ConnectionView): Entry[] {
  const schema: Schema | null = kind?.configSchema ?? null;
  return entriesOf(schema, connection?.config).map((entry) => ({
    ...entry,
    hint: connection?.secrets.includes(entry.name) ? `${entry.hint} ${words.secretKept}` : entry.hint,
    isRequired: schema?.required?.includes(entry.name),
    isSecret: kind?.secrets.includes(entry.name),
  }));
}

export function AddConnection(props: { projectId?: string; kinds: ConnectionKind[]; onClose: () => void }) {
  const [chosen, setChosen] = createSignal("");
  const kind = () => props.kinds.find(({ id }) => id === chosen()) ?? props.kinds[0];
  const form = useEntryForm(
    createMemo(() => entriesFor(kind())),
    (config) => api.addConnection({ kind: kind()?.id ?? "", projectId: props.projectId, config }).then(props.onClose),
  );
  function choose(id: string) {
    form.revert();
    setChosen(id);
  }
  return (
    <Dialog title={words.add} submit={{ label: words.submit }} action={form.action} onClose={props.onClose} wide>
      <SelectField
        label={words.kind}
        hint={kind()?.summary}
        value={kind()?.id ?? ""}
        onValue={choose}
        options={props.kinds.map(({ id, name }) => [id, name] as const)}
      />
      <div class="card rows">
        <EntryRows form={form} />
      </div>
    </Dialog>
  );
}
