import type { Provider } from "../providers/provider.ts";
import type { Reader } from "../storage/store.ts";
import type { PriceLists } from "./estimate.ts";

/** As they are now: prices are not frozen at a launch. */
export const priceListsFor = (
  reader: Reader,
  projectId: string | null,
  { id, prices }: Pick<Provider, "id" | "prices">,
): PriceLists => [
  ...[...new Set([projectId, null])].map((scope) => reader.settings.get(scope).prices?.[id] ?? []),
  prices ?? [],
];
