import type { Settings } from "@railyard/core/api";
import { Plus, X } from "lucide";
import { Index, Show } from "solid-js";
import { Badge } from "../kit/badge.tsx";
import { Button } from "../kit/button.tsx";
import { TextArea, TextInput } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import "./checks.css";

export type Commands = Settings["checks"];

interface Props {
  title: string;
  hint: string;
  source: string | undefined;
  value: Commands;
  onValue: (commands: Commands) => void;
}

export function CommandList(props: Props) {
  let list: HTMLFieldSetElement | undefined;
  const change = (index: number, fields: Partial<Commands[number]>) =>
    props.onValue(props.value.map((command, at) => (at === index ? { ...command, ...fields } : command)));
  function add() {
    props.onValue([...props.value, { run: "" }]);
    [...(list?.querySelectorAll("textarea") ?? [])].at(-1)?.focus();
  }
  return (
    <fieldset class="editable-list stack" aria-label={props.title} ref={list}>
      <div class="row wrap">
        <h3>{props.title}</h3>
        <span class="faint grow">{props.hint}</span>
        <Show when={props.value.length > 0 && t.setUp.sources[props.source ?? ""]}>
          {(source) => <Badge>{source()}</Badge>}
        </Show>
      </div>
      <Index each={props.value}>
        {(command, index) => (
          <div class="command">
            <TextArea
              class="code"
              rows={1}
              spellcheck={false}
              aria-label={t.setUp.command(props.title, index + 1)}
              value={command().run}
              onValue={(run) => change(index, { run })}
            />
            <TextInput
              class="code"
              aria-label={t.setUp.folder(props.title, index + 1)}
              placeholder={t.setUp.folderPlaceholder}
              value={command().cwd ?? ""}
              onValue={(cwd) => change(index, { cwd: cwd || undefined })}
            />
            <Button
              kind="quiet"
              icon={X}
              label={t.setUp.removeCommand}
              onClick={() => props.onValue(props.value.toSpliced(index, 1))}
            />
          </div>
        )}
      </Index>
      <Button kind="quiet" icon={Plus} onClick={add}>
        {t.setUp.addCommand}
      </Button>
    </fieldset>
  );
}
