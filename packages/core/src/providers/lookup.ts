import { describeIssues, refuse } from "../errors.ts";
import type { Provider, Providers } from "./provider.ts";

export function findProvider(providers: Providers, id: string) {
  const all = providers.list();
  return (
    all.find((provider) => provider.id === id) ??
    refuse("unknown_provider", `There is no provider "${id}". Choose one of: ${all.map((p) => p.id).join(", ")}.`)
  );
}

export function parseOptions(provider: Provider, given: unknown) {
  const parsed = provider.options.safeParse(given);
  return parsed.success
    ? { options: parsed.data }
    : refuse(
        "invalid_settings",
        `The provider "${provider.id}" cannot take these options: ${describeIssues(parsed.error)}.`,
      );
}
