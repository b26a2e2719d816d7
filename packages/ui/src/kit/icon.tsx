import type { IconNode } from "lucide";
import { For } from "solid-js";
import { Dynamic } from "solid-js/web";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad" | "special";

/** How a state looks, wherever it is shown. */
export interface Look {
  icon: IconNode;
  tone?: Tone;
  spin?: boolean;
}

/** Without a label it is decoration, and assistive technology passes over it. */
export const Icon = (props: Look & { label?: string }) => (
  <svg
    class="icon"
    classList={{ spin: props.spin }}
    data-tone={props.tone}
    viewBox="0 0 24 24"
    fill="none"
    stroke="currentColor"
    stroke-linecap="round"
    stroke-linejoin="round"
    role={props.label ? "img" : undefined}
    aria-label={props.label}
    aria-hidden={props.label ? undefined : true}
  >
    {props.label && <title>{props.label}</title>}
    <For each={props.icon}>{([tag, attributes]) => <Dynamic component={tag} {...attributes} />}</For>
  </svg>
);
