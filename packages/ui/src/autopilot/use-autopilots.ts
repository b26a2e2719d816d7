import { useAnswer } from "../data/api.ts";

const LISTED = 50;

/** A project's autopilots, newest first. */
export function useAutopilots(projectId: string) {
  const answer = useAnswer("listAutopilots", () => ({ projectId, limit: LISTED }), { rowKey: "autopilotId" });
  const all = () => answer.value?.autopilots ?? [];
  return { answer, all, latest: () => all().at(0) };
}

/** The report of one, if there is one. */
export const useAutopilot = (address: () => { projectId: string; autopilotId: string } | undefined) =>
  useAnswer("getAutopilot", () => {
    const given = address();
    return given && { projectId: given.projectId, autopilotId: given.autopilotId };
  });
