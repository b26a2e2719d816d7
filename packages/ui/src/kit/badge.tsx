import { For, type ParentProps, Show } from "solid-js";
import { Icon, type Look } from "./icon.tsx";

export const Badge = (props: ParentProps<Partial<Look>>) => (
  <span class="badge" data-tone={props.tone ?? "plain"}>
    <Show when={props.icon}>{(icon) => <Icon icon={icon()} spin={props.spin} />}</Show>
    {props.children}
  </span>
);

export const Labels = (props: { of: readonly string[] }) => (
  <For each={props.of}>{(label) => <span class="label">{label}</span>}</For>
);
