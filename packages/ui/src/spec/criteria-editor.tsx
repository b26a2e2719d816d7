import { Plus, X } from "lucide";
import { Index } from "solid-js";
import { Button } from "../kit/button.tsx";
import { TextArea } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import type { Draft } from "./draft.ts";

export function CriteriaEditor(props: { value: Draft["criteria"]; onValue: (criteria: Draft["criteria"]) => void }) {
  let list: HTMLFieldSetElement | undefined;
  function add() {
    props.onValue([...props.value, { text: "" }]);
    [...(list?.querySelectorAll("textarea") ?? [])].at(-1)?.focus();
  }
  return (
    <fieldset class="stack editable-list" aria-label={t.spec.criteria} ref={list}>
      <p>
        <span class="medium">{t.spec.criteria}</span> <span class="faint small">{t.spec.criteriaHint}</span>
      </p>
      <Index each={props.value}>
        {(criterion, index) => (
          <div class="row">
            <TextArea
              rows={1}
              aria-label={t.spec.criterion(index + 1)}
              value={criterion().text}
              onValue={(text) => props.onValue(props.value.with(index, { ...criterion(), text }))}
            />
            <Button
              kind="quiet"
              icon={X}
              label={t.spec.removeCriterion}
              onClick={() => props.onValue(props.value.toSpliced(index, 1))}
            />
          </div>
        )}
      </Index>
      <Button kind="quiet" icon={Plus} onClick={add}>
        {t.spec.addCriterion}
      </Button>
    </fieldset>
  );
}
