import { type Cost, formatUsd } from "@railyard/core/api";
import { t } from "./index.ts";

const moment = new Intl.DateTimeFormat(t.locale, { dateStyle: "medium", timeStyle: "short" });
const clock = new Intl.DateTimeFormat(t.locale, { timeStyle: "medium", hourCycle: "h23" });
const dollars = new Intl.NumberFormat(t.locale, { style: "currency", currency: "USD" });
const compact = new Intl.NumberFormat(t.locale, { notation: "compact", maximumFractionDigits: 1 });

const dated = (format: Intl.DateTimeFormat) => (at: string) =>
  Number.isNaN(Date.parse(at)) ? at : format.format(new Date(at));

export const formatMoment = dated(moment);
export const formatClock = dated(clock);
export const formatCompact = (amount: number) => compact.format(amount);

export function formatDuration(ms: number) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 1) return t.time.underASecond;
  if (minutes < 1) return t.time.seconds(seconds);
  return minutes < 60 ? t.time.minutes(minutes, seconds % 60) : t.time.hours(Math.floor(minutes / 60), minutes % 60);
}

export function formatAgo(at: string, now: number) {
  const minutes = Math.floor((now - Date.parse(at)) / 60_000);
  if (minutes < 1) return t.time.justNow;
  if (minutes < 60) return t.time.minutesAgo(minutes);
  return minutes < 1440 ? t.time.hoursAgo(Math.floor(minutes / 60)) : t.time.daysAgo(Math.floor(minutes / 1440));
}

/** Unknown is never shown as zero. */
export function formatCost({ kind, usd }: Cost) {
  if (usd === null) return t.cost.unknown;
  const amount = usd < 0.01 ? formatUsd(usd) : dollars.format(usd);
  return { none: "", reported: "", unknown: "", estimated: "~", lower_bound: "≥ " }[kind] + amount;
}

export const shortCommit = (commit: string) => commit.slice(0, 7);

const day = new Intl.DateTimeFormat(t.locale, { month: "short", day: "numeric", timeZone: "UTC" });

/** For a date without a time, which is the same day everywhere. */
export const formatDay = dated(day);

export function formatBytes(bytes: number) {
  const power = Math.min(3, Math.max(0, Math.floor(Math.log10(bytes || 1) / 3) - 1));
  const unit = ["kilobyte", "megabyte", "gigabyte", "terabyte"][power];
  return (bytes / 1000 ** (power + 1)).toLocaleString(t.locale, { style: "unit", unit, maximumFractionDigits: 1 });
}
