import { type Level, levels, type MissionView, oneLine, plainText } from "@railyard/core/api";
import { type Command, Option } from "commander";
import { sandboxMode } from "../agent-options.ts";
import { wholeNumber } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { entryReport, missionReport } from "../mission-report.ts";
import { followMission, variablesFor } from "../mission-turn.ts";
import { print, printJson, table } from "../output.ts";
import { callerVariables, inProject, type ProjectOptions } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { projectSubcommandsOf } from "../subcommands.ts";

interface Options extends ProjectOptions {
  level?: Level;
  provider?: string;
  model?: string;
  effort?: string;
  title?: string;
  explore?: boolean;
  spec?: number;
  now?: boolean;
  detach?: boolean;
  limit?: number;
  rail?: number;
  loop?: string;
  command?: string;
  search?: string;
  draft?: boolean;
  overwrite?: boolean;
  yes?: boolean;
}

const assistantOptions = (command: Command) =>
  command
    .addOption(new Option("--level <level>", "what the assistant may do").choices(levels))
    .option("--provider <id>", "the assistant's provider")
    .option("--model <model>", "its model")
    .option("--effort <level>", "its effort");

export function addMissionCommands(program: Command, installation: Installation) {
  const missions = program
    .command("mission")
    .description("chat with an assistant that operates Railyard, or explores a spec");
  const command = projectSubcommandsOf(missions);
  async function open(missionId: string, options: Options) {
    const { api, projectId } = await inProject(installation, options);
    return { api, address: { projectId, missionId } };
  }
  const show = (mission: MissionView, { json }: Options) => (json ? printJson(mission) : print(missionReport(mission)));

  async function say(missionId: string, text: string, options: Options) {
    const { api, address } = await open(missionId, options);
    const mission = await api.getMission(address);
    const env = await variablesFor(api, mission);
    const sandbox = sandboxMode();
    const said = text ? await api.sayToMission({ ...address, text, now: options.now, env, sandbox }) : undefined;
    if (!said) await api.sendQueued({ ...address, env, sandbox });
    if (options.detach) return show(await api.getMission({ ...address, limit: 2 }), options);
    return followMission(api, address, (said ?? mission.entries.at(-1))?.id ?? "", options.json);
  }

  command("list [words...]", "the chats, or those that hold these words").action(
    async (words: string[], options: Options) => {
      const { api, projectId } = await inProject(installation, options);
      const found = await api.listMissions({ projectId, text: words.join(" "), limit: 200 });
      if (options.json) return printJson(found);
      const rows = found.missions.map((one) => [
        one.id,
        one.isExploration ? "exploration" : one.level,
        one.isWorking ? "working" : "",
        oneLine(one.title),
      ]);
      return print(
        table(rows) ||
          (words.length > 0
            ? "No chat holds these words. `railyard mission --help` lists the actions."
            : 'No chats. Begin one with `railyard mission new "…"`.'),
      );
    },
  );

  assistantOptions(command("new <text...>", "begin a chat, and wait for the reply"))
    .option("--explore", "write one spec together, with no tools")
    .option("--spec <number>", "explore this spec", wholeNumber(1))
    .option("--detach", "return at once")
    .action(async (words: string[], options: Options) => {
      const { provider, model, effort, level, explore, spec: specId } = options;
      const text = words.join(" ").trim();
      if (!text) throw wrongCall("The message is empty.");
      const { api, projectId } = await inProject(installation, options);
      const assistant = { provider, model, effort };
      const { id } = await api.createMission({
        projectId,
        level,
        assistant,
        explore: explore || specId ? { specId } : undefined,
      });
      await say(id, text, options);
    });

  command("say <mission> [text...]", "send a message, or with none those that are queued, and wait for the reply")
    .option("--now", "pass it to the turn that is under way, where the provider allows")
    .option("--detach", "return at once")
    .action((missionId: string, words: string[], options: Options) => say(missionId, words.join(" ").trim(), options));

  command("show <mission>", "the chat, with its cards")
    .option("--limit <entries>", "how many", wholeNumber(1, 5000))
    .action(async (missionId: string, options: Options) => {
      const { api, address } = await open(missionId, options);
      show(await api.getMission({ ...address, limit: options.limit }), options);
    });

  assistantOptions(command("set <mission>", "change its level, assistant or title"))
    .option("--title <title>", "its name in lists")
    .action(async (missionId: string, options: Options) => {
      const { api, address } = await open(missionId, options);
      const { level, title, provider } = options;
      const { assistant: old } = await api.getMission(address);
      const kept = (provider ?? old.provider) === old.provider ? old : { provider };
      const assistant = { ...kept, model: options.model ?? kept.model, effort: options.effort ?? kept.effort };
      show({ ...(await api.updateMission({ ...address, level, title, assistant })), entries: [], earlier: 0 }, options);
    });

  command("launch <mission> <card>", "start a proposed launch")
    .option("--rail <index>", "on this rail", wholeNumber(0))
    .option("--loop <id>", "with this loop")
    .option("--provider <id>", "with this provider")
    .option("--model <model>", "with this model")
    .action(async (missionId: string, entryId: string, options: Options) => {
      const { api, address } = await open(missionId, options);
      const card = (await api.getMission({ ...address, limit: 5000 })).entries.find(({ id }) => id === entryId);
      if (card?.kind !== "launch")
        throw wrongCall(`${missionId} has no launch ${entryId}. \`railyard mission show ${missionId}\` has its cards.`);
      const {
        rail: railIndex = card.wish.railIndex,
        loop: loopId = card.wish.loopId,
        provider = card.wish.provider,
      } = options;
      const own = provider === card.wish.provider ? card.wish : undefined;
      const wish = {
        ...card.wish,
        railIndex,
        loopId,
        provider,
        model: options.model ?? own?.model,
        effort: own?.effort,
      };
      const { specIds: _specs, railIndex: _rail, ...choices } = wish;
      const { variables } = await api.planLaunch({ projectId: address.projectId, ...choices, env: callerVariables() });
      const launched = await api.launchProposal({
        ...address,
        entryId,
        wish,
        env: callerVariables(variables),
        sandbox: sandboxMode(),
      });
      return options.json ? printJson(launched) : print(entryReport(launched));
    });

  command("start <mission> <card>", "run a proposed command in your checkout, outside the sandbox")
    .requiredOption("--command <line>", "the very line that was proposed")
    .action(async (missionId: string, entryId: string, options: Options) => {
      const { api, address } = await open(missionId, options);
      const env = await variablesFor(api, await api.getMission(address));
      const started = await api.startProcess({ ...address, entryId, command: options.command ?? "", env });
      return options.json ? printJson(started) : print(entryReport(started));
    });

  command("dismiss <mission> <card>", "decline a proposal, or take a queued message back").action(
    async (missionId: string, entryId: string, options: Options) => {
      const { api, address } = await open(missionId, options);
      const isMessage = (await api.getMission(address)).entries.some(
        ({ id, kind }) => id === entryId && kind === "message",
      );
      const done = await (isMessage
        ? api.editMissionMessage({ ...address, entryId, text: null })
        : api.dismissProposal({ ...address, entryId }));
      return options.json ? printJson(done) : print(`Dismissed ${entryId}.`);
    },
  );

  command("log <process>", "the last lines of a process")
    .option("--search <text>", "only those that hold this")
    .option("--limit <lines>", "how many", wholeNumber(1, 1000))
    .action(async (processId: string, options: Options) => {
      const { api, projectId } = await inProject(installation, options);
      const log = await api.readProcessLog({ projectId, processId, search: options.search, limit: options.limit });
      return options.json
        ? printJson(log)
        : print([...log.entries.map(({ text }) => plainText(text)), `(${log.process.state})`].join("\n"));
    });

  command("stop <mission> [process]", "end the turn that is under way, or a process").action(
    async (missionId: string, processId: string | undefined, options: Options) => {
      const { api, address } = await open(missionId, options);
      const stopped = await (processId
        ? api.stopProcess({ projectId: address.projectId, processId })
        : api.stopMission(address));
      return options.json ? printJson(stopped) : print(`${processId ?? missionId} is at rest.`);
    },
  );

  command("save <mission>", "save an exploration's draft as a spec")
    .option("--draft", "keep it out of launches for now")
    .option("--overwrite", "also over what was edited on the spec meanwhile")
    .action(async (missionId: string, options: Options) => {
      const { api, address } = await open(missionId, options);
      const spec = await api.saveExploration({
        ...address,
        status: options.draft ? "draft" : "todo",
        overwrite: options.overwrite,
      });
      return options.json ? printJson(spec) : print(`Saved #${spec.id} ${oneLine(spec.title)} (${spec.status}).`);
    });

  command("delete <mission>", "delete a chat; its specs, runs and costs stay")
    .option("--yes", "confirm it")
    .action(async (missionId: string, options: Options) => {
      if (!options.yes) throw wrongCall("A deleted chat cannot be restored. Add --yes.");
      const { api, address } = await open(missionId, options);
      const result = await api.deleteMission(address);
      return options.json ? printJson(result) : print(`Deleted ${missionId}.`);
    });
}
