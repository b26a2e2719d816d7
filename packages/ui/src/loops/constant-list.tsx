import { Plus, Trash2 } from "lucide";
import { createSignal, For, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { confirm } from "../kit/confirm.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { AreaField, TextField } from "../kit/fields.tsx";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.constants;

interface Constant {
  name: string;
  value: string;
}

/** One without a name is new. */
function ConstantDialog(props: { constant: Constant; onClose: () => void }) {
  const isNew = props.constant.name === "";
  const [name, setName] = createSignal(props.constant.name);
  const [value, setValue] = createSignal(props.constant.value);
  const save = useAction(
    () => (isNew ? api.addConstant : api.setConstant)({ name: name().trim(), value: value() }).then(props.onClose),
    { inline: true },
  );
  return (
    <Dialog
      title={isNew ? words.new : words.editTitle(name())}
      submit={{ label: t.common.save, disabled: !name().trim() || !value().trim() }}
      action={save}
      onClose={props.onClose}
    >
      <Show when={isNew}>
        <TextField
          label={t.loops.name}
          hint={words.nameHint}
          class="code"
          maxLength={100}
          value={name()}
          onValue={setName}
        />
      </Show>
      <AreaField label={words.value} hint={words.valueHint} value={value()} onValue={setValue} />
    </Dialog>
  );
}

const askToRemove = (name: string) =>
  confirm({
    title: words.removeTitle(name),
    does: words.removeDoes,
    label: t.common.remove,
    kind: "danger",
    work: () => api.removeConstant({ name }),
  });

export function ConstantList() {
  const vocabulary = useAnswer("getLoopVocabulary", () => ({}), { rowKey: "name" });
  const [opened, setOpened] = createSignal<Constant>();
  return (
    <>
      <div class="row">
        <p class="faint grow">{words.intro}</p>
        <Button kind="primary" icon={Plus} onClick={() => setOpened({ name: "", value: "" })}>
          {words.new}
        </Button>
      </div>
      <Loaded answer={vocabulary}>
        {(found) => (
          <ul class="card rows">
            <For each={found().constants.toSorted((a, b) => Number(a.fixed) - Number(b.fixed))}>
              {(constant) => (
                <li class="stack tight">
                  <div class="row">
                    <code class="medium truncate grow">{constant.name}</code>
                    <Show when={!constant.fixed} fallback={<span class="label">{t.loops.status.builtIn}</span>}>
                      <Button aria-label={words.editTitle(constant.name)} onClick={() => setOpened({ ...constant })}>
                        {t.common.edit}
                      </Button>
                      <Button
                        kind="quiet"
                        icon={Trash2}
                        label={words.remove(constant.name)}
                        onClick={() => askToRemove(constant.name)}
                      />
                    </Show>
                  </div>
                  <p class="soft prose">{constant.value}</p>
                </li>
              )}
            </For>
          </ul>
        )}
      </Loaded>
      <Show when={opened()} keyed>
        {(constant) => <ConstantDialog constant={constant} onClose={() => setOpened(undefined)} />}
      </Show>
    </>
  );
}
