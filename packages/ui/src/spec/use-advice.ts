import { adviseOn } from "@railyard/core/api";
import { createEffect, createMemo, createSignal, onCleanup } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { type Draft, filled } from "./draft.ts";

const PAUSE_MS = 400;

/** Advice on what is being typed. Only the server reads Markdown, so that waits for a pause. */
export function useAdvice(draft: () => Draft) {
  const [text, setText] = createSignal<string | null>(null);
  createEffect(() => {
    const { markdown } = draft();
    const timer = setTimeout(() => setText(markdown), markdown === null ? 0 : PAUSE_MS);
    onCleanup(() => clearTimeout(timer));
  });
  const input = () => (text()?.trim() ? { text: text() ?? "" } : undefined);
  const parsed = useAnswer("parseSpec", input, { keep: true, once: true, whole: true });
  return createMemo(() => {
    const spec = draft().markdown === null ? { ...draft(), criteria: filled(draft().criteria) } : parsed.value;
    return spec?.title.trim() ? adviseOn(spec) : [];
  });
}
