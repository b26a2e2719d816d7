import { type MessageView, oneLine, type SteeringView } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { print, printJson, table } from "../output.ts";
import { openRun } from "../project.ts";
import type { Installation } from "../server-process.ts";

const stateOf = ({ state, read }: MessageView) =>
  read ? `read by ${read.stepId}` : state === "sent" ? "sent" : "never read";

function whenRead({ listener }: SteeringView, status: string) {
  if (listener?.live) return `"${listener.stepId}" gets it in mid-turn.`;
  if (listener) return `"${listener.stepId}" gets it when its turn has ended.`;
  return status === "waiting"
    ? "The run is waiting, and this does not resume it. Its next agent gets the message."
    : "No agent is at work now. The next one gets it, if the run needs another.";
}

export function addSteerCommand(program: Command, installation: Installation) {
  program
    .command("steer")
    .description("send a message to a run's agent, or finish its step now; with neither, list the messages")
    .argument("<run>")
    .argument("[text...]")
    .option("--finish", "end the agent's step now, keeping its work, and let the loop go on")
    .addOption(jsonOption())
    .action(async (runId: string, words: string[], options: { finish?: boolean; json?: boolean }) => {
      const text = words.join(" ").trim();
      if (words.length > 0 && !text) throw wrongCall("The message is empty.");
      if (text && options.finish)
        throw wrongCall("Give a message or --finish, not both: a step that is finished reads nothing more.");
      const { api, address } = await openRun(installation, runId);

      if (options.finish) {
        const finishing = await api.finishStep(address);
        return options.json ? printJson(finishing) : print(`Finishing "${finishing.stepId}". Its work is kept.`);
      }
      if (text) {
        const sent = await api.sendMessage({ ...address, text });
        if (options.json) return printJson(sent);
        const [steering, { status }] = await Promise.all([api.getSteering(address), api.findRun({ runId })]);
        return print(`Sent. ${whenRead(steering, status)} \`railyard steer ${runId}\` shows whether it was read.`);
      }
      const steering = await api.getSteering(address);
      if (options.json) return printJson(steering);
      return print(table(steering.messages.map((one) => [stateOf(one), oneLine(one.text)])) || "No messages.");
    });
}
