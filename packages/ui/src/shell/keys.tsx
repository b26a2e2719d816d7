import { For } from "solid-js";
import { t } from "../text/index.ts";

const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? t.palette.modifier.apple : t.palette.modifier.other;

const capsOf = (keys: string) =>
  keys
    .split(/[ +]/)
    .flatMap((key) => (key === "mod" ? modifier : /^[A-Z]$/.test(key) ? ["⇧", key] : key.toUpperCase()));

export const Keys = (props: { keys: string }) => (
  <span class="keys wide-only">
    <For each={capsOf(props.keys)}>{(cap) => <kbd>{cap}</kbd>}</For>
  </span>
);
