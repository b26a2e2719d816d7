import type { ParentProps } from "solid-js";

/** Someone's word, set apart from what the host has seen for itself. */
export const Quote = (props: ParentProps<{ by: string }>) => (
  <figure class="quote stack tight">
    <figcaption class="eyebrow">{props.by}</figcaption>
    {props.children}
  </figure>
);
