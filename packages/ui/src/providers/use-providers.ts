import type { ProviderView } from "@railyard/core/api";
import { useAnswer } from "../data/api.ts";

/** The providers, and what asking each of them found. The second takes longer, because it starts their programs. */
export function useProviders(projectId: () => string | undefined = () => undefined) {
  const list = useAnswer("listProviders", () => ({ projectId: projectId() }));
  const checks = useAnswer("checkProviders", () => ({ projectId: projectId() }), { rowKey: "providerId" });
  const all = () => list.value?.providers ?? [];
  const checkOf = (id: string) => checks.value?.checks.find(({ providerId }) => providerId === id);
  return {
    list,
    checks,
    all,
    checkOf,
    find: (id: string | null | undefined) => all().find((provider) => provider.id === id),
    isMissing: ({ id, on }: ProviderView) => !on || checkOf(id)?.found === null,
    modelsOf: ({ id, models }: ProviderView) => checkOf(id)?.found?.models ?? models,
  };
}

export type Providers = ReturnType<typeof useProviders>;
