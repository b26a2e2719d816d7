import type { Portion, Spend } from "../providers/provider.ts";
import { type Call, tokensIn } from "./call.ts";
import { toMicroUsd } from "./cost.ts";
import type { Price } from "./price.ts";

/** Lists of prices, strongest first: the operator's, then the provider's own. */
export type PriceLists = readonly (readonly Price[])[];

function fits(pattern: string, model: string) {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined || !model.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const found = model.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return model.slice(at).endsWith(last);
}

/** Within a list an exact id wins, then the first pattern. Of its prices, the latest that had begun by that day. */
export function findPrice(lists: PriceLists, model: string, at: string) {
  for (const list of lists) {
    const begun = list.filter(({ from = "" }) => from <= at.slice(0, 10));
    const name = (begun.find((price) => price.model === model) ?? begun.find((price) => fits(price.model, model)))
      ?.model;
    const history = begun.filter((price) => price.model === name);
    if (name !== undefined) return history.toSorted((a, b) => (b.from ?? "").localeCompare(a.from ?? ""))[0];
  }
  return undefined;
}

/** In millionths of a micro-dollar, so that a call is rounded once. */
function exactCost({ usage, oneRequest }: Portion, price: Price) {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = usage;
  const isLong =
    oneRequest && inputTokens + cacheReadTokens + cacheWriteTokens > (price.longContext?.above ?? Infinity);
  const { input, output, cacheRead = input, cacheWrite = input } = (isLong && price.longContext) || price;
  const at = (tokens: number, rate: number) => BigInt(tokens) * BigInt(toMicroUsd(rate));
  return (
    at(inputTokens, input) +
    at(outputTokens, output) +
    at(cacheReadTokens, cacheRead) +
    at(cacheWriteTokens, cacheWrite)
  );
}

/**
 * What a call has cost. The provider's own figure wins. A cost is `partial` if the call has not run to its end, or if
 * one of its models has no price. Without a price or without tokens the cost is unknown, and never zero.
 */
export function costOf(
  { costUsd, usage, portions, model, incomplete }: Spend,
  lists: PriceLists,
  call: Pick<Call, "model" | "startedAt" | "status">,
  standIn?: Price,
): Pick<Call, "microUsd" | "costKind"> {
  const ranToEnd = !incomplete && (call.status === "completed" || call.status === "failed");
  if (costUsd !== undefined) return { microUsd: toMicroUsd(costUsd), costKind: ranToEnd ? "reported" : "partial" };
  const parts = (portions?.length ? portions : usage ? [{ usage }] : []).filter((part) => tokensIn(part.usage) > 0);
  const modelOf = (part: Portion) => part.model ?? model ?? call.model ?? "";
  const prices = new Map([...new Set(parts.map(modelOf))].map((one) => [one, findPrice(lists, one, call.startedAt)]));
  const costs = parts.flatMap((part: Portion) => {
    const price = prices.get(modelOf(part)) ?? standIn;
    return price ? [exactCost(part, price)] : [];
  });
  // A call that was refused, and says that it used nothing.
  if (usage && parts.length === 0 && ranToEnd && call.status === "failed") return { microUsd: 0, costKind: "reported" };
  if (costs.length === 0) return { microUsd: null, costKind: null };
  const whole = costs.length === parts.length && ranToEnd;
  const sum = costs.reduce((total, cost) => total + cost, 0n);
  return { microUsd: Number((sum + 500_000n) / 1_000_000n), costKind: whole ? "estimated" : "partial" };
}
