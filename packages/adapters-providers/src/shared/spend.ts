import { addUsage, type Portion, type Spend, type Usage } from "@railyard/kernel/plugin";

const sizeOf = (usage: Usage) =>
  usage.inputTokens + usage.outputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;

/** Undefined where the part does not fit into the whole. */
export function subtractUsage(whole: Usage, part: Usage): Usage | undefined {
  const rest = {
    inputTokens: whole.inputTokens - part.inputTokens,
    outputTokens: whole.outputTokens - part.outputTokens,
    cacheReadTokens: whole.cacheReadTokens - part.cacheReadTokens,
    cacheWriteTokens: whole.cacheWriteTokens - part.cacheWriteTokens,
  };
  return Object.values(rest).every((count) => count >= 0) ? rest : undefined;
}

const usageOf = (portions: readonly Portion[]) => addUsage(portions.map(({ usage }) => usage));

/**
 * A call's spend from the single requests that are known, and from the totals that its program gave at the end, which
 * may cover more. A total without a model is for all of them. With neither, the spend is unknown.
 */
export function spendOf(requests: readonly Portion[], totals: readonly Portion[] = []): Spend {
  const sameModel = (model?: string) => requests.filter((one) => model === undefined || one.model === model);
  const rests = totals.flatMap(({ model, usage }): Portion[] => {
    const rest = subtractUsage(usage, usageOf(sameModel(model)));
    return rest && sizeOf(rest) > 0 ? [{ ...(model && { model }), usage: rest }] : [];
  });
  // Where the two sources name a model differently, the same tokens would be in both.
  const isOverlapping = rests.length > 0 && sizeOf(usageOf([...requests, ...rests])) > sizeOf(usageOf(totals));
  const larger = sizeOf(usageOf(requests)) >= sizeOf(usageOf(totals)) ? requests : totals;
  const portions = [...(isOverlapping ? larger : [...requests, ...rests])];
  if (portions.length === 0) return totals.length > 0 ? { usage: usageOf(totals) } : {};

  const sizes = new Map<string, number>();
  for (const { model, usage } of portions) if (model) sizes.set(model, (sizes.get(model) ?? 0) + sizeOf(usage));
  const model = [...sizes].toSorted(([, a], [, b]) => b - a)[0]?.[0];
  return { usage: usageOf(portions), portions, ...(model && { model }) };
}
