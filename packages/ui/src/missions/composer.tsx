import { MAX_MISSION_MESSAGE_CHARACTERS, mentionOf, type Reference } from "@railyard/core/api";
import { ArrowUp, Square } from "lucide";
import { createSignal, createUniqueId, For, type JSX, Show } from "solid-js";
import { useAction } from "../data/action.ts";
import { useAnswer } from "../data/api.ts";
import { stored } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { Form } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import "./missions.css";

/** `crypto.randomUUID` needs a secure context. */
export const newClientId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

interface Props {
  projectId: string;
  /** Under which what is typed outlives the page. */
  name: string;
  /** Words to begin with. */
  opening?: string;
  placeholder: string;
  /** The turn that is under way. */
  working?: { steers: boolean; stop: () => Promise<unknown> };
  onSend: (message: { text: string; clientId: string; now: boolean }) => Promise<unknown>;
  children?: JSX.Element;
}

/** Enter sends, and Shift with it makes a new line. */
export function Composer(props: Props) {
  const { opening = "" } = props;
  const [kept, setText] = stored<string | null>(`chat.${props.name}`, null);
  const text = () => kept() ?? opening;
  if (!text().includes(opening)) setText(`${text()}\n${opening}`.trim());
  const [caret, setCaret] = createSignal<number>();
  const [active, setActive] = createSignal(0);
  const listId = createUniqueId();
  let field: HTMLTextAreaElement | undefined;
  // A send whose answer was lost is tried again under the same id, and so is never taken twice.
  let clientId = newClientId();

  const typed = () =>
    caret() === undefined ? undefined : /(?:^|[\s(])@(\S{0,200})$/.exec(text().slice(0, caret()))?.[1];
  const found = useAnswer(
    "findReferences",
    () => (typed() === undefined ? undefined : { projectId: props.projectId, text: typed() }),
    {
      keep: true,
      once: true,
      whole: true,
    },
  );
  const offered = () => (typed() === undefined ? [] : (found.value?.references ?? []));

  function choose(reference: Reference) {
    const end = caret() ?? 0;
    const before = `${text().slice(0, end - (typed()?.length ?? 0) - 1)}${mentionOf(reference)} `;
    setText(before + text().slice(end));
    setCaret(undefined);
    field?.setSelectionRange(before.length, before.length);
  }

  const send = useAction(
    async (now: boolean) => {
      const words = text();
      if (!words.trim()) return;
      await props.onSend({ text: words, clientId, now });
      clientId = newClientId();
      if (text().startsWith(words)) setText(text().slice(words.length).trimStart() || null);
    },
    { inline: true },
  );
  const stop = useAction(async () => props.working?.stop().then(() => field?.focus()));

  function press(event: KeyboardEvent) {
    const chosen = offered()[active()];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (chosen && step) setActive((active() + step + offered().length) % offered().length);
    else if (chosen && (event.key === "Enter" || event.key === "Tab")) choose(chosen);
    else if (chosen && event.key === "Escape") setCaret(undefined);
    else if (event.key === "Enter" && !event.shiftKey) send.run(false);
    else return;
    event.preventDefault();
  }

  return (
    <Form class="stack tight composer" onSubmit={() => send.run(false)}>
      <Failure error={send.error()} />
      <div class="composer-box">
        <Show when={offered().length > 0}>
          <ul class="menu mentions" id={listId} role="listbox" tabindex="-1" aria-label={t.missions.suggestions}>
            <For each={offered()}>
              {(reference, index) => (
                <li
                  class="menu-item"
                  id={`${listId}-${index()}`}
                  role="option"
                  aria-selected={index() === active()}
                  onMouseDown={(event) => {
                    event.preventDefault();
                    choose(reference);
                  }}
                >
                  <span class="truncate grow">{reference.label}</span>
                  <span class="soft small">{t.missions.types[reference.type]}</span>
                </li>
              )}
            </For>
          </ul>
        </Show>
        <textarea
          ref={field}
          rows={2}
          aria-label={t.missions.message}
          aria-autocomplete="list"
          aria-controls={offered().length > 0 ? listId : undefined}
          aria-activedescendant={offered().length > 0 ? `${listId}-${active()}` : undefined}
          placeholder={props.placeholder}
          maxLength={MAX_MISSION_MESSAGE_CHARACTERS}
          value={text()}
          onInput={({ currentTarget }) => {
            setText(currentTarget.value);
            setCaret(currentTarget.selectionStart);
            setActive(0);
            clientId = newClientId();
          }}
          onBlur={() => setCaret(undefined)}
          onKeyDown={press}
        />
        <div class="row wrap">
          {props.children}
          <span class="row push">
            <Show when={props.working}>
              <Button icon={Square} busy={stop.isBusy()} onClick={() => stop.run()}>
                {t.missions.stop}
              </Button>
            </Show>
            <Show when={props.working?.steers}>
              <Button disabled={!text().trim()} onClick={() => send.run(true)}>
                {t.missions.steer}
              </Button>
            </Show>
            <Button type="submit" kind="primary" icon={ArrowUp} disabled={!text().trim()} busy={send.isBusy()}>
              {props.working ? t.missions.queue : t.missions.send}
            </Button>
          </span>
        </div>
      </div>
    </Form>
  );
}
