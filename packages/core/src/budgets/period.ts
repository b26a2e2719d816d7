import { z } from "zod";

export const periods = ["day", "week", "month"] as const;
export type Period = (typeof periods)[number];

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

const formats = new Map<string, Intl.DateTimeFormat>();

/** The date at a place, as YYYY-MM-DD. */
export function dayIn(timeZone: string, at: string | number) {
  // Loading the time zones' data takes 30 ms and several MiB.
  if (timeZone === "UTC") return new Date(at).toISOString().slice(0, 10);
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  formats.set(timeZone, format);
  const [month, day, year] = format.format(new Date(at)).split("/");
  return `${year}-${month}-${day}`;
}

function isTimeZone(name: string) {
  try {
    return Boolean(dayIn(name, 0));
  } catch {
    return false;
  }
}
export const timeZoneSchema = z.string().max(100).refine(isTimeZone, "must be a time zone, such as Europe/Berlin");

export const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);

/** It is searched for, because where clocks change at midnight a day may begin at one o'clock. */
export function startOfDay(timeZone: string, day: string) {
  if (timeZone === "UTC") return new Date(day).toISOString();
  let [before, after] = [Date.parse(day) - DAY_MS, Date.parse(day) + DAY_MS];
  while (after - before > MINUTE_MS) {
    const middle = before + Math.floor((after - before) / MINUTE_MS / 2) * MINUTE_MS;
    if (dayIn(timeZone, middle) < day) before = middle;
    else after = middle;
  }
  return new Date(after).toISOString();
}

/** The period that holds a moment, and when the next begins. Weeks begin on Monday. */
export function periodAround(period: Period, timeZone: string, now: string) {
  const today = dayIn(timeZone, now);
  const monday = addDays(today, -((new Date(today).getUTCDay() + 6) % 7));
  const first = { day: today, week: monday, month: `${today.slice(0, 8)}01` }[period];
  const next = { day: addDays(first, 1), week: addDays(first, 7), month: `${addDays(first, 31).slice(0, 8)}01` }[
    period
  ];
  return { from: startOfDay(timeZone, first), to: startOfDay(timeZone, next) };
}
