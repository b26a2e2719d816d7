import { Field, TextInput } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

export const FolderField = (props: { label: string; hint: string; value: string; onValue: (path: string) => void }) => (
  <Field label={props.label} hint={props.hint}>
    {(control) => (
      <TextInput
        {...control}
        class="code"
        required
        spellcheck={false}
        placeholder={t.welcome.pathExample}
        value={props.value}
        onValue={props.onValue}
      />
    )}
  </Field>
);
