import { z } from "zod";
import type { Budget } from "../budgets/budget.ts";
import { addDays, dayIn, startOfDay } from "../budgets/period.ts";
import type { CallRange, Reader } from "../storage/store.ts";
import { addUsage, type CallSum, usageSchema } from "./call.ts";
import { costSchema, totalCost } from "./cost.ts";

export const groupings = ["day", "provider", "model", "role", "spec", "project"] as const;

export const tallySchema = z.object({
  calls: z.int(),
  usage: usageSchema,
  /** Everything that no subscription covers. */
  cost: costSchema,
  /** What the calls on a subscription would have cost through the API. */
  apiEquivalent: costSchema,
});

function tally(sums: readonly CallSum[]): z.infer<typeof tallySchema> {
  return {
    calls: sums.reduce((total, { calls }) => total + calls, 0),
    usage: addUsage(sums.map(({ usage }) => usage)),
    cost: totalCost(sums.filter(({ billing }) => billing !== "subscription")),
    apiEquivalent: totalCost(sums.filter(({ billing }) => billing === "subscription")),
  };
}

/** Evenly, and so that the shares add up to the whole. */
function shareOf(sum: CallSum, index: number, shares: number): CallSum {
  if (shares === 1) return sum;
  const part = (whole: number) => Math.floor(whole / shares) + (index < whole % shares ? 1 : 0);
  const usage = Object.entries(sum.usage).map(([kind, tokens]) => [kind, part(tokens)]);
  return { ...sum, usage: usageSchema.parse(Object.fromEntries(usage)), microUsd: part(sum.microUsd) };
}

const isIn =
  ({ projectId }: CallRange) =>
  (sum: CallSum) =>
    projectId === null || sum.projectId === projectId;

/** Those of a range of whole days on which any call began, each with its part of the ledger. */
function daysOf(reader: Reader, range: CallRange, timeZone: string) {
  const days = [];
  for (let at = reader.calls.nextStart(range.from); at !== undefined && at < range.to;) {
    const day = dayIn(timeZone, at);
    const [from, to] = [startOfDay(timeZone, day), startOfDay(timeZone, addDays(day, 1))];
    const { sums, mergedSpecIds } = reader.calls.summary(from, to);
    days.push({ day, from, to, sums: sums.filter(isIn(range)), mergedSpecIds });
    at = reader.calls.nextStart(to);
  }
  return days;
}
type Day = ReturnType<typeof daysOf>[number];

export const spentOn = (reader: Reader, budget: Budget, timeZone: string) =>
  totalCost(
    daysOf(reader, budget, timeZone).flatMap(({ sums }) =>
      sums.filter(({ billing }) => budget.billings.includes(billing)),
    ),
  );

function countMerged(days: readonly Day[], { projectId }: CallRange) {
  const merged = new Map<string, Set<number>>();
  for (const [id, specIds] of days.flatMap(({ mergedSpecIds }) => [...mergedSpecIds])) {
    if (projectId !== null && id !== projectId) continue;
    const known = merged.get(id) ?? new Set();
    merged.set(id, known);
    for (const specId of specIds) known.add(specId);
  }
  return [...merged.values()].reduce((total, { size }) => total + size, 0);
}

type Grouping = (typeof groupings)[number];

/** A day's sums, each with the row that it belongs to. A call for several specs is split between them. */
function placed(reader: Reader, range: CallRange, by: Grouping, { day, from, to, sums }: Day) {
  if (by === "spec")
    return reader.calls
      .sumsBySpecs(from, to)
      .filter(isIn(range))
      .flatMap(
        ({ specIds, ...sum }) =>
          specIds?.map((specId, index) => ({
            key: `${sum.projectId}#${specId}`,
            name: () => `#${specId} ${reader.specs.get(sum.projectId, specId)?.title}`,
            sum: shareOf(sum, index, specIds.length),
          })) ?? { key: "none", name: () => "Outside any run", sum },
      );
  return sums.map((sum) => {
    const key = by === "day" ? day : by === "project" ? sum.projectId : (sum[by] ?? "unknown");
    const project = () => reader.projects.get(key)?.name ?? (reader.blueprints.get(key)?.design.name || key);
    return { key, name: by === "project" ? project : () => key, sum };
  });
}

export function costReport(
  reader: Reader,
  range: CallRange,
  { by, daily, timeZone }: { by: Grouping; daily: boolean; timeZone: string },
) {
  const days = daysOf(reader, range, timeZone);
  const groups = new Map<string, { name: string; byDay: Map<string, CallSum[]> }>();
  for (const one of days)
    for (const { key, name, sum } of placed(reader, range, by, one)) {
      const group = groups.get(key) ?? { name: name(), byDay: new Map<string, CallSum[]>() };
      groups.set(key, group);
      group.byDay.set(one.day, [...(group.byDay.get(one.day) ?? []), sum]);
    }

  const rows = [...groups].map(([key, { name, byDay }]) => ({
    key,
    name,
    ...tally([...byDay.values()].flat()),
    ...(daily && { days: [...byDay].map(([day, sums]) => ({ day, ...tally(sums) })) }),
  }));
  const size = ({ cost, apiEquivalent }: (typeof rows)[number]) => (cost.usd ?? 0) + (apiEquivalent.usd ?? 0);
  const sums = days.flatMap((day) => day.sums);
  const [all, mergedSpecs] = [totalCost(sums), countMerged(days, range)];
  return {
    rows: rows.toSorted((a, b) => (by === "day" ? 0 : size(b) - size(a)) || a.key.localeCompare(b.key)),
    total: tally(sums),
    mergedSpecs,
    costPerMergedSpec:
      mergedSpecs > 0 ? { ...all, usd: all.usd && Math.round((all.usd * 1e6) / mergedSpecs) / 1e6 } : null,
  };
}
