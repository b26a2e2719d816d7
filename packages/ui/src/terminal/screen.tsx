import { isRefusal, makeTypist, messageOf } from "@railyard/core/api";
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { createEffect, createSignal, on, onCleanup, onMount } from "solid-js";
import { api } from "../data/api.ts";
import { connection, isVisible } from "../data/connection.ts";
import { toast } from "../kit/toast.tsx";
import { theme } from "../shell/theme.ts";
import { t } from "../text/index.ts";
import { coloursIn } from "./colours.ts";

import { isForScreenReader, summons } from "./state.ts";

const SCROLLBACK_LINES = 10_000;
const RESIZE_DELAY_MS = 80;

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const [isSystemDark, setSystemDark] = createSignal(darkSystem.matches);
darkSystem.addEventListener("change", ({ matches }) => setSystemDark(matches));

/** One terminal. It holds a connection only while its browser tab is visible, because a browser allows six. */
export function Screen(props: { terminalId: string; isRunning: boolean; onLeave: () => void }) {
  const { terminalId } = props;

  const fit = new FitAddon();
  const xterm = new Terminal({
    fontFamily: getComputedStyle(document.documentElement).getPropertyValue("--font-code"),
    fontSize: 13,

    minimumContrastRatio: 4.5,
    scrollback: SCROLLBACK_LINES,
  });
  let place!: HTMLDivElement;
  let position = 0;
  let isReplaying = false;
  let resizing: number | undefined;

  const type = makeTypist(
    (text) => api.writeTerminal({ terminalId, text }),
    (error) =>
      (isRefusal(error) && error.code === "terminal_exited") || toast(t.terminal.notSent(messageOf(error)), "bad"),
  );
  // While it replays, what xterm.js sends in escape sequences is its answers to old questions.
  xterm.onData((text) => props.isRunning && !(isReplaying && text.startsWith("\x1b")) && type(text));

  function resize() {
    fit.fit();
    clearTimeout(resizing);
    const size = { columns: Math.min(xterm.cols, 1000), rows: Math.min(xterm.rows, 1000) };
    resizing = setTimeout(() => void api.resizeTerminal({ terminalId, ...size }).catch(() => {}), RESIZE_DELAY_MS);
  }

  /** Each piece is drawn before the next is read. */
  async function follow(signal: AbortSignal) {
    for await (const { id, text, skipped, replayed } of api.readTerminal({ terminalId, after: position }, { signal })) {
      if (signal.aborted) return;
      position = id;
      isReplaying = replayed;
      const gap = skipped > 0 ? `\x1b[0m\r\n[${t.terminal.skipped}]\r\n` : "";
      await new Promise<void>((drawn) => xterm.write(gap + text, drawn));
      isReplaying = false;
    }
  }

  /** False for the keys that are not the program's. */
  function isForProgram(event: KeyboardEvent) {
    if (event.key === "F6") {
      event.preventDefault();
      if (event.type === "keydown") props.onLeave();
      return false;
    }
    const isCopy = event.key === "c" && xterm.hasSelection();
    return !((event.ctrlKey || event.metaKey) && !event.altKey && (event.key === "j" || isCopy));
  }

  onMount(() => {
    Terminal.strings.promptLabel = t.terminal.input;
    xterm.loadAddon(fit);
    xterm.attachCustomKeyEventHandler(isForProgram);
    xterm.open(place);
    resize();
    const observer = new ResizeObserver(resize);
    observer.observe(place);
    // Another window may have given it another size meanwhile.
    xterm.textarea?.addEventListener("focus", resize);
    onCleanup(() => observer.disconnect());
  });
  createEffect(on([theme, isSystemDark], () => (xterm.options.theme = coloursIn(place))));
  createEffect(() => (xterm.options.screenReaderMode = isForScreenReader()));
  createEffect(on(summons, (count) => count > 0 && setTimeout(() => xterm.focus())));
  createEffect(() => {
    if (!isVisible() || connection() !== "live") return;
    const left = new AbortController();
    onCleanup(() => left.abort());
    // The page says when the server is away, and the list when the terminal is gone.
    follow(left.signal).catch(() => {});
  });
  onCleanup(() => {
    clearTimeout(resizing);
    xterm.dispose();
  });

  return (
    <div class="terminal-screen">
      <div ref={place} />
    </div>
  );
}
