import { z } from "zod";
import { dayIn } from "../budgets/period.ts";
import type { Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { addUsage, type Call, usageSchema } from "./call.ts";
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

function tally(calls: readonly Call[]): z.infer<typeof tallySchema> {
  return {
    calls: calls.length,
    usage: addUsage(calls.flatMap(({ usage }) => usage ?? [])),
    cost: totalCost(calls.filter(({ billing }) => billing !== "subscription")),
    apiEquivalent: totalCost(calls.filter(({ billing }) => billing === "subscription")),
  };
}

/** Evenly, and so that the shares add up to the whole. */
function shareOf(call: Call, index: number, shares: number): Call {
  const part = (whole: number) => Math.floor(whole / shares) + (index < whole % shares ? 1 : 0);
  const usage =
    call.usage &&
    usageSchema.parse(Object.fromEntries(Object.entries(call.usage).map(([kind, tokens]) => [kind, part(tokens)])));
  return { ...call, usage, microUsd: call.microUsd === null ? null : part(call.microUsd) };
}

function remembered<Value>(find: (id: string) => Value) {
  const known = new Map<string, Value>();
  return (id: string) => (known.has(id) ? known.get(id) : known.set(id, find(id)).get(id));
}

function daysOf(calls: readonly Call[], timeZone: string) {
  const days = new Map<string, Call[]>();
  for (const call of calls) {
    const day = dayIn(timeZone, call.startedAt);
    days
      .set(day, days.get(day) ?? [])
      .get(day)
      ?.push(call);
  }
  return [...days].map(([day, own]) => ({ day, ...tally(own) }));
}

interface Grouping {
  by: (typeof groupings)[number];
  daily: boolean;
  timeZone: string;
}

/** Groups calls. A call for several specs is split between them. */
export function costReport(reader: Reader, calls: readonly Call[], { by, daily, timeZone }: Grouping) {
  const runOf = remembered((id) => reader.runs.get(id));
  const projectName = remembered(
    (id) => reader.projects.get(id)?.name ?? (reader.blueprints.get(id)?.design.name || id),
  );
  const specKey = ({ projectId }: Pick<Run, "projectId">, specId: number) => `${projectId}#${specId}`;

  const groups = new Map<string, { name: () => string; calls: Call[] }>();
  function put(key: string, call: Call, name = () => key) {
    groups
      .set(key, groups.get(key) ?? { name, calls: [] })
      .get(key)
      ?.calls.push(call);
  }
  for (const call of calls)
    if (by === "spec" && call.runId === null) put("none", call, () => "Outside any run");
    else if (by === "spec")
      runOf(call.runId ?? "")?.specIds.forEach((specId, index, { length }) =>
        put(
          specKey(call, specId),
          shareOf(call, index, length),
          () => `#${specId} ${reader.specs.get(call.projectId, specId)?.title}`,
        ),
      );
    else if (by === "project") put(call.projectId, call, () => projectName(call.projectId) ?? "");
    else put(by === "day" ? dayIn(timeZone, call.startedAt) : (call[by] ?? "unknown"), call);

  const merged = new Set(
    [...new Set(calls.map(({ runId }) => runOf(runId ?? "")?.deliveryId ?? ""))].flatMap((id) => {
      const latest = reader.deliveries.lineage(reader.deliveries.get(id)?.rootId ?? "").at(-1);
      return latest?.decision === "merged" ? (latest.head?.specIds.map((specId) => specKey(latest, specId)) ?? []) : [];
    }),
  );
  const rows = [...groups].map(([key, group]) => ({
    key,
    name: group.name(),
    ...tally(group.calls),
    ...(daily && { days: daysOf(group.calls, timeZone) }),
  }));
  const size = ({ cost, apiEquivalent }: (typeof rows)[number]) => (cost.usd ?? 0) + (apiEquivalent.usd ?? 0);
  const all = totalCost(calls);
  return {
    rows: rows.toSorted((a, b) => (by === "day" ? 0 : size(b) - size(a)) || a.key.localeCompare(b.key)),
    total: tally(calls),
    mergedSpecs: merged.size,
    costPerMergedSpec:
      merged.size > 0 ? { ...all, usd: all.usd && Math.round((all.usd * 1e6) / merged.size) / 1e6 } : null,
  };
}
