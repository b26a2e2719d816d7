import { Search } from "lucide";
import { createEffect, createSignal, For, Match, on, onCleanup, Show, Switch } from "solid-js";
import { useQueryValue } from "../data/query.ts";
import { optionsOf, SearchInput, Segments } from "../kit/fields.tsx";
import { useCommands } from "../shell/commands.ts";
import { t } from "../text/index.ts";
import { useCodeAddress } from "./address.ts";
import { ChangedList } from "./changed-list.tsx";
import { Results } from "./results.tsx";
import { Folder, Listing } from "./tree.tsx";

/** Each search starts git in every repository. */
const TYPING_MS = 200;

/** Up and down go from row to row. Right opens a folder, and left closes it or goes to the one above. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('input[type="search"], :is(a, button).code-row')];
  const at = rows.findIndex((row) => row === event.target);
  const row = rows[at];
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!row || event.altKey || event.metaKey) return;
  if (by) rows[at + by]?.focus();
  else if (at === 0) return;
  else if (event.key === (row.ariaExpanded === "true" ? "ArrowLeft" : "ArrowRight") && row.ariaExpanded) row.click();
  else if (event.key === "ArrowLeft") row.closest("ul")?.closest("li")?.querySelector("button")?.focus();
  else return;
  event.preventDefault();
}

export function Browser() {
  const { project } = useCodeAddress();
  const [sought, setSought] = useQueryValue("q");
  const [list, setList] = useQueryValue("list", ["changed"]);
  const [typed, setTyped] = createSignal("");
  let search: HTMLInputElement | undefined;
  let timer: number | undefined;
  function type(text: string) {
    setTyped(text);
    clearTimeout(timer);
    timer = setTimeout(() => setSought(text.trim() && text), TYPING_MS);
  }
  createEffect(on(sought, (text = "") => document.activeElement === search || setTyped(text)));
  onCleanup(() => clearTimeout(timer));
  useCommands(() => [{ title: t.code.search, icon: Search, keys: "/", keysOnly: true, run: () => search?.focus() }]);

  return (
    <nav class="code-browser stack" aria-label={t.code.browser} onKeyDown={moveFocus}>
      <div class="row">
        <SearchInput ref={(input) => (search = input)} placeholder={t.code.search} value={typed()} onValue={type} />
      </div>
      <Show when={!sought()}>
        <div class="row">
          <Segments
            label={t.code.whichFiles}
            options={optionsOf(t.code.lists)}
            value={list() ?? "all"}
            onValue={(next) => setList(next === "all" ? undefined : next)}
          />
        </div>
      </Show>
      <div class="code-rows">
        <Switch>
          <Match when={sought()}>{(text) => <Results text={text()} />}</Match>
          <Match when={list()}>
            <ChangedList offset={0} />
          </Match>
          <Match when={true}>
            <ul>
              <For each={project.repositories()}>
                {({ id, name }) => (
                  <Show
                    when={project.repositories().length > 1}
                    fallback={<Listing repositoryId={id} path="" depth={0} />}
                  >
                    <Folder repositoryId={id} path="" name={name} depth={0} />
                  </Show>
                )}
              </For>
            </ul>
          </Match>
        </Switch>
      </div>
    </nav>
  );
}
