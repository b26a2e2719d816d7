import type { Cost as CostValue } from "@railyard/core/api";
import { createSignal } from "solid-js";
import { formatAgo, formatCost, formatDuration, formatMoment } from "../text/format.ts";
import { t } from "../text/index.ts";

const [now, setNow] = createSignal(Date.now());
setInterval(() => document.hidden || setNow(Date.now()), 1000);

export const Ago = (props: { at: string }) => (
  <time class="figure" datetime={props.at} title={formatMoment(props.at)}>
    {formatAgo(props.at, now())}
  </time>
);

type Span = { startedAt: string; endedAt: string | null };

/** The time that these took together. It ticks while one of them has no end. */
export function Elapsed(props: { of: readonly Span[] }) {
  const length = ({ startedAt, endedAt }: Span) =>
    Math.max(0, (endedAt ? Date.parse(endedAt) : now()) - Date.parse(startedAt));
  return <span class="figure">{formatDuration(props.of.reduce((sum, span) => sum + length(span), 0))}</span>;
}

export const Cost = (props: { of: CostValue }) => (
  <span class="figure" title={t.cost.explained[props.of.kind]}>
    {formatCost(props.of)}
  </span>
);
