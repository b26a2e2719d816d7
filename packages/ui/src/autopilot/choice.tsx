import { Checkbox } from "../kit/fields.tsx";

/** A checkbox over what it will do. */
export const Choice = (props: { label: string; hint?: string; checked: boolean; onValue: (on: boolean) => void }) => (
  <div class="pilot-choice">
    <Checkbox checked={props.checked} onValue={props.onValue}>
      {props.label}
    </Checkbox>
    <p class="faint small">{props.hint}</p>
  </div>
);
