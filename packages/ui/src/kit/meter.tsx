import type { Tone } from "./icon.tsx";

/** A picture of a figure that stands beside it. */
export const Meter = (props: { share: number; tone?: Tone }) => (
  <span class="meter" data-tone={props.tone ?? "accent"} aria-hidden="true">
    <i style={{ width: `${Math.min(1, props.share) * 100}%` }} />
  </span>
);
