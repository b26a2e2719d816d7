import { createSignal } from "solid-js";
import { stored } from "../data/stored.ts";

/** Each browser tab has its own panel, which a reload keeps. */
const KEY = "railyard.terminal";

const [shown, setShown] = createSignal(sessionStorage.getItem(KEY));
/** Counts the times that the user has asked for the terminal, each of which gives it the focus. */
const [summons, setSummons] = createSignal(0);
let earlierFocus: Element | null = null;

export const [isForScreenReader, setForScreenReader] = stored("terminal.screen-reader", false);
export const isPanelOpen = () => shown() !== null;
/** Null or empty if none has been chosen. */
export { shown as chosenTerminal, summons };

export function showTerminal(terminalId = shown() ?? "") {
  if (!isPanelOpen()) earlierFocus = document.activeElement;
  sessionStorage.setItem(KEY, terminalId);
  setShown(terminalId);
  setSummons((count) => count + 1);
}

export function hidePanel() {
  sessionStorage.removeItem(KEY);
  setShown(null);
  const isThere = earlierFocus instanceof HTMLElement && earlierFocus.isConnected && earlierFocus !== document.body;
  (isThere ? (earlierFocus as HTMLElement) : document.getElementById("content"))?.focus();
}

export const togglePanel = () => (isPanelOpen() ? hidePanel() : showTerminal());

export interface RunAddress {
  projectId: string;
  runId: string;
}

/** Handing back takes its buttons away, and the dialog must outlast them in order to show a failure. */
export const [handingBack, setHandingBack] = createSignal<RunAddress>();
