import { type Api, clip, type MissionView, oneLine } from "@railyard/core/api";
import { EXIT } from "./exit.ts";
import { draftReport, entryReport } from "./mission-report.ts";
import { colours, note, print, printJson } from "./output.ts";
import { callerVariables } from "./project.ts";

interface Address {
  projectId: string;
  missionId: string;
}

/** The variables that the mission's own calls need. */
export const variablesFor = async (api: Api, { projectId, assistant }: MissionView) =>
  callerVariables((await api.planLaunch({ projectId, ...assistant, env: callerVariables() })).variables);

/** Follows the turns until the mission is at rest, and prints what has come after a message. Ctrl-C stops the turn. */
export async function followMission(api: Api, address: Address, messageId: string, json: boolean | undefined) {
  const stop = () => void api.stopMission(address).catch(() => process.exit(EXIT.failed));
  process.once("SIGINT", stop);
  let mission = await api.getMission(address);
  for (; mission.working; mission = await api.getMission(address))
    for await (const { type, text } of api.readTurn({ ...address, entryId: mission.working.turnId }))
      if (type === "tool_use" || type === "notice") note(colours.dim(clip(oneLine(text), 160)));
  process.off("SIGINT", stop);

  const { entries, exploration, id } = mission;
  const since = entries.slice(entries.findIndex((entry) => entry.id === messageId) + 1);
  if (entries.findLast(({ kind }) => kind === "turn")?.state !== "completed") process.exitCode = EXIT.failed;
  if (json) return printJson(mission);
  const isQueued = entries.some(({ state }) => state === "queued");
  const next = isQueued
    ? `Your message is still queued. Send it with \`railyard mission say ${id}\`.`
    : `Go on with \`railyard mission say ${id} TEXT\`${exploration ? `, or \`railyard mission save ${id}\`` : ""}.`;
  return print(
    [...since.map(entryReport), ...(exploration ? [draftReport(exploration.draft)] : []), next].join("\n\n"),
  );
}
