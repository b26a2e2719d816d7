import { clip } from "@railyard/core/api";
import { createSignal } from "solid-js";
import type { colour, Spans } from "./colours.ts";
import { visible } from "./lines.ts";

const MAX_LINE_CHARACTERS = 5000;

/** The grammars are large, so the text is shown first and coloured when they have come. */
const [painter, setPainter] = createSignal<typeof colour>();
import("./colours.ts").then((module) => setPainter(() => module.colour)).catch(() => {});
export { painter };

/** One line of code. */
export const Source = (props: { text: string; spans: Spans | undefined }) => (
  <span class="source">
    {props.spans?.map(({ text, scope }) => (scope ? <span class={scope}>{visible(text)}</span> : visible(text))) ??
      visible(clip(props.text, MAX_LINE_CHARACTERS))}
  </span>
);
