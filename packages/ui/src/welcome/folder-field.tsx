import { TextField } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

export const FolderField = (props: { label: string; hint: string; value: string; onValue: (path: string) => void }) => (
  <TextField
    label={props.label}
    hint={props.hint}
    class="code"
    required
    spellcheck={false}
    placeholder={t.welcome.pathExample}
    value={props.value}
    onValue={props.onValue}
  />
);
