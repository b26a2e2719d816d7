import { defaultSettings, type SettingsLayer } from "@railyard/core/api";
import { api, queries, useAnswer } from "../data/api.ts";

/** The settings of one project, or without one those of all. */
export function useLayer(projectId: string | undefined) {
  const own = useAnswer("getSettings", () => ({ projectId }));
  const global = useAnswer("getSettings", () => (projectId ? {} : undefined));
  const plan = useAnswer("planLaunch", () => (projectId ? { projectId } : undefined));
  const fromFile = () =>
    Object.entries(plan.value?.settings ?? {}).filter(([name]) => plan.value?.sources[name] === "railyard.yaml");
  return {
    projectId,
    answer: own,
    stored: (): SettingsLayer => own.value ?? {},
    /** A project's budget is its own: that of all projects holds beside it, and not in its place. */
    inherited: (): SettingsLayer => ({
      ...(defaultSettings as SettingsLayer),
      ...global.value,
      ...Object.fromEntries(fromFile()),
      budget: { subscriptions: global.value?.budget?.subscriptions ?? false },
    }),
    async change(changes: Record<string, unknown>) {
      queries.setQueryData(["getSettings", { projectId }], await api.updateSettings({ projectId, changes }));
    },
  };
}

export type Layer = ReturnType<typeof useLayer>;
