import { type EntryView, formatCost, type MissionView, oneLine, plainText, type Sketch } from "@railyard/core/api";
import { colours, indent } from "./output.ts";
import { numbers } from "./spec-report.ts";

const block = (heading: string, ...lines: (string | false | null)[]) =>
  [colours.bold(heading), ...lines.flatMap((line) => (line ? indent(plainText(line), 2) : []))].join("\n");

export function entryReport(entry: EntryView) {
  const address = `${entry.missionId} ${entry.id}`;
  const orDismiss = `or \`railyard mission dismiss ${address}\`.`;
  switch (entry.kind) {
    case "message":
      return block(entry.state === "queued" ? `You (queued, ${entry.id})` : "You", entry.text);
    case "turn":
      return block(
        `${entry.isBriefing ? "Briefing" : "Assistant"} (${entry.state === "completed" ? "" : `${entry.state}, `}${formatCost(entry.cost)})`,
        entry.text,
        entry.problem,
        entry.changed.length > 0 && `Changed in the draft: ${entry.changed.join(", ")}.`,
      );
    case "launch": {
      const { specIds, ...choices } = entry.wish;
      return block(
        `Launch of ${numbers(specIds) || "a loop"} (${entry.state})`,
        entry.text,
        oneLine(
          Object.entries(choices)
            .map(([name, value]) => `${name} ${value}`)
            .join(", "),
        ),
        entry.state === "proposed" && `Run \`railyard mission launch ${address}\`, ${orDismiss}`,
        ...entry.deliveryIds.map((id) => `railyard review ${id}`),
      );
    }
    case "stop":
      return block(`${oneLine(entry.title)} has stopped`, entry.diagnosis.reason, entry.diagnosis.command);
    default:
      return block(
        `Process ${entry.id} (${entry.state}${entry.exitCode === null ? "" : `, exit code ${entry.exitCode}`})`,
        entry.text,
        `In ${entry.folder}, outside the sandbox: ${entry.command}`,
        entry.state === "proposed" &&
          `Run \`railyard mission start ${address} --command LINE\` with that line, ${orDismiss}`,
      );
  }
}

export const draftReport = ({ title, description, criteria }: Sketch) =>
  block(`Draft: ${oneLine(title) || "no title yet"}`, description, ...criteria.map((text) => `- ${text}`));

export const missionReport = ({ id, title, level, cost, entries, earlier, exploration }: MissionView) =>
  [
    `${colours.bold(oneLine(title) || "Untitled")}  ${id}, ${exploration ? "exploration" : level}, ${formatCost(cost)}`,
    earlier > 0 && `${earlier} earlier entries are left out. --limit shows more.`,
    ...entries.map(entryReport),
    exploration && draftReport(exploration.draft),
  ]
    .filter(Boolean)
    .join("\n\n");
