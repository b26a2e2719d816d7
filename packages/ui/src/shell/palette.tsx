import { useNavigate } from "@solidjs/router";
import { FileText, Search } from "lucide";
import { createEffect, createMemo, createSignal, For, on, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Dialog, Modal } from "../kit/dialog.tsx";
import { Icon } from "../kit/icon.tsx";
import { t } from "../text/index.ts";
import { type Command, commands } from "./commands.ts";
import { Keys } from "./keys.tsx";

const groupOf = (command: Command | undefined) => command && (command.group ?? "page");

export function Palette(props: { projectId: string | undefined; onClose: () => void }) {
  const navigate = useNavigate();
  const [text, setText] = createSignal("");
  const [position, setPosition] = createSignal(0);
  const specs = useAnswer(
    "searchSpecs",
    () => (props.projectId && text().trim() ? { projectId: props.projectId, text: text(), limit: 8 } : undefined),
    { keep: true },
  );
  const found = createMemo((): Command[] => {
    const words = text().toLowerCase().split(/\s+/);
    const projectId = props.projectId ?? "";
    return [
      ...commands().filter(
        ({ title, keysOnly }) => !keysOnly && words.every((word) => title.toLowerCase().includes(word)),
      ),
      ...(specs.value?.specs ?? []).map(({ id, title }): Command => ({
        title: `${t.common.specNumber(id)} ${title}`,
        icon: FileText,
        group: "specs",
        run: () => navigate(paths.spec(projectId, id)),
      })),
    ];
  });
  /** Enter was pressed on specs that an earlier text had found. */
  const [isDue, setDue] = createSignal(false);
  createEffect(
    on(text, () => {
      setPosition(0);
      setDue(false);
    }),
  );
  createEffect(() => isDue() && !specs.isFetching && choose(found()[0]));

  function choose(command: Command | undefined) {
    if (!command) return;
    props.onClose();
    command.run();
  }
  function press(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (by === undefined && event.key !== "Enter")) return;
    event.preventDefault();
    const command = found()[position()];
    if (by === undefined)
      return specs.isFetching && (!command || command.group === "specs") ? void setDue(true) : choose(command);
    setPosition((position() + by + found().length) % Math.max(1, found().length));
    document.getElementById(`command-${position()}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Modal label={t.palette.title} onClose={props.onClose}>
      <div class="palette-input row">
        <Icon icon={Search} tone="plain" />
        <input
          role="combobox"
          aria-label={t.palette.placeholder}
          aria-expanded={found().length > 0}
          aria-controls="commands"
          aria-activedescendant={found().length > 0 ? `command-${position()}` : undefined}
          placeholder={t.palette.placeholder}
          maxLength={200}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={press}
        />
      </div>
      <div class="palette-list" id="commands" role="listbox" aria-label={t.palette.title} hidden={found().length === 0}>
        <For each={found()}>
          {(command, index) => (
            <>
              <Show when={groupOf(command) !== groupOf(found()[index() - 1])}>
                <div class="eyebrow" aria-hidden="true">
                  {t.palette.groups[command.group ?? "page"]}
                </div>
              </Show>
              <div
                class="menu-item"
                id={`command-${index()}`}
                role="option"
                aria-selected={index() === position()}
                onPointerMove={() => setPosition(index())}
                onClick={() => choose(command)}
              >
                <Icon icon={command.icon ?? []} />
                <span class="truncate grow">{command.title}</span>
                <Show when={command.keys}>{(keys) => <Keys keys={keys()} />}</Show>
              </div>
            </>
          )}
        </For>
      </div>
      <Show when={found().length === 0}>
        <p class="card-body faint">{t.palette.nothing}</p>
      </Show>
    </Modal>
  );
}

export const Shortcuts = (props: { onClose: () => void }) => (
  <Dialog title={t.palette.shortcuts} onClose={props.onClose} wide>
    <ul class="shortcuts">
      <For each={commands().filter(({ keys }) => keys)}>
        {({ title, keys = "" }) => (
          <li class="row">
            <span class="grow truncate soft">{title}</span>
            <Keys keys={keys} />
          </li>
        )}
      </For>
    </ul>
  </Dialog>
);
