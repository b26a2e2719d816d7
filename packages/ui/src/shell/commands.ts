import type { IconNode } from "lucide";
import { createSignal, onCleanup } from "solid-js";
import type { t } from "../text/index.ts";

export interface Command {
  title: string;
  icon?: IconNode;
  /** One key, or two in a row with a space between. `mod+k` is with Control or Command. */
  keys?: string;
  group?: keyof typeof t.palette.groups;
  /** It acts on whatever has the focus, so it is only a shortcut. */
  keysOnly?: boolean;
  run: () => void;
}

type Source = () => readonly (Command | false | null | undefined)[];

const SEQUENCE_MS = 1500;
const [sources, setSources] = createSignal<Source[]>([]);

/** Those of the page come before those of the app. */
export const commands = () => sources().flatMap((source) => source().flatMap((command) => command || []));

/** Offers commands, in the palette and as shortcuts, for as long as the calling component is there. */
export function useCommands(source: Source) {
  setSources((all) => [source, ...all]);
  onCleanup(() => setSources((all) => all.filter((other) => other !== source)));
}

const isTyping = (target: EventTarget | null) =>
  target instanceof Element && target.closest('input:not([type="checkbox"]), textarea, select, [role="menu"]') !== null;

export function listenForShortcuts() {
  let last = { key: "", at: 0 };
  function press(event: KeyboardEvent) {
    const withModifier = event.ctrlKey || event.metaKey;
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    if (!withModifier && isTyping(event.target)) return;
    const key = withModifier ? `mod+${event.key}` : event.key;
    const find = (keys: string) => commands().find((command) => command.keys === keys);
    const command = (event.timeStamp - last.at < SEQUENCE_MS ? find(`${last.key} ${key}`) : undefined) ?? find(key);
    last = { key: command ? "" : key, at: event.timeStamp };
    if (!command) return;
    event.preventDefault();
    command.run();
  }
  addEventListener("keydown", press);
  onCleanup(() => removeEventListener("keydown", press));
}

/** `j` and `k` move the focus through the elements that match. */
export function useRowKeys(selector: string, titles: { next: string; previous: string }) {
  const move = (by: number) => () => {
    const rows = [...document.querySelectorAll<HTMLElement>(selector)];
    const at = rows.findIndex((row) => (row.closest(".target") ?? row).contains(document.activeElement));
    rows[at < 0 ? 0 : at + by]?.focus();
  };
  useCommands(() => [
    { title: titles.next, keys: "j", keysOnly: true, run: move(1) },
    { title: titles.previous, keys: "k", keysOnly: true, run: move(-1) },
  ]);
}
