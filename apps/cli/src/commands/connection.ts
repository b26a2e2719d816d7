import { type ConnectionKind, type ConnectionView, count, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { collect, fromJson, nameAndValue, repoOption } from "../arguments.ts";
import { wrongCall } from "../exit.ts";
import { note, print, printJson, table } from "../output.ts";
import { projectHere, type ProjectOptions } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";
import { subcommandsOf } from "../subcommands.ts";

interface Options extends ProjectOptions {
  set?: string[];
  fromEnv?: string[];
}

type Fields = Record<string, { type?: string; description?: string; default?: unknown } | undefined>;

const fieldsOf = (kind: ConnectionKind | undefined) => (kind?.configSchema?.properties ?? {}) as Fields;

/** Not left to the parser, whose error would repeat a text that may be a secret. */
function split(text: string) {
  const pair = nameAndValue(text);
  if (!pair) throw wrongCall("Give each setting as NAME=VALUE.");
  return pair;
}

/** A field of text stays text, also if it is all digits. An empty value removes a setting. */
function settingsFrom({ set = [], fromEnv = [] }: Options, kind: ConnectionKind | undefined) {
  const texts = fromEnv.map(split).map(([name, variable]) => {
    const value = process.env[variable];
    if (!value) throw wrongCall(`The variable for ${name} is not set. Give --from-env ${name}=VARIABLE, without a $.`);
    return [name, value] as const;
  });
  function valueOf(name: string, text: string) {
    const type = fieldsOf(kind)[name]?.type;
    if (text === "" || type === "string") return text || null;
    return type === "array" && !text.startsWith("[") ? text.split(",").map((one) => one.trim()) : fromJson(text);
  }
  return Object.fromEntries([...set.map(split), ...texts].map(([name, text]) => [name, valueOf(name, text)]));
}

const stateOf = ({ paused, problem, pending, parked }: ConnectionView) =>
  [
    paused ? `paused${problem ? `: ${problem}` : ""}` : "on",
    pending > 0 && `${pending} to send`,
    parked > 0 && `${count(parked, "message")} set aside`,
  ]
    .filter(Boolean)
    .join("; ");

function describeKind(kind: ConnectionKind) {
  const required = (kind.configSchema?.required ?? []) as string[];
  const rows = Object.entries(fieldsOf(kind)).map(([name, field]) => [
    `  ${name}`,
    [required.includes(name) && "required", kind.secrets.includes(name) && "secret"].filter(Boolean).join(", "),
    field?.description ?? "",
  ]);
  return `${kind.id}: ${kind.summary}\n${table(rows)}`;
}

const report = (one: ConnectionView, { json }: Options) =>
  json ? printJson(one) : print(plainText(`${one.connectionId}  ${one.kind} to ${one.target} (${stateOf(one)})`));

export function addConnectionCommands(program: Command, installation: Installation) {
  const group = program.command("connection").description("connect trackers, webhooks and telemetry");
  const command = subcommandsOf(group);
  const onOne = (name: string, description: string) => command(name, description).argument("<connection>", "its id");
  const settable = (one: Command) =>
    one
      .option("--set <name=value>", "a setting; may be repeated, and an empty value removes one", collect)
      .option("--from-env <name=variable>", "a secret, kept out of your shell's history; may be repeated", collect);
  const open = () => openServer(installation);

  command("list", "all connections").action(async ({ json }: Options) => {
    const api = await open();
    const [{ connections }, { projects }] = [await api.listConnections(), await api.listProjects()];
    if (json) return printJson({ connections });
    if (connections.length === 0)
      return print("No connections yet. `railyard connection kinds` shows what can be added.");
    const nameOf = (id: string | null) => projects.find((project) => project.id === id)?.name ?? "all";
    const rows = connections.map((one) => [
      one.connectionId,
      one.kind,
      nameOf(one.projectId),
      one.target,
      stateOf(one),
    ]);
    print(plainText(table([["CONNECTION", "KIND", "PROJECT", "TO", "STATE"], ...rows])));
  });

  command("kinds", "what can be connected, with its settings").action(async ({ json }: Options) => {
    const { kinds } = await (await open()).listConnections();
    return json ? printJson({ kinds }) : print(plainText(kinds.map(describeKind).join("\n\n")));
  });

  settable(command("add", "connect this project to a service").argument("<kind>"))
    .option("--global", "for all projects")
    .addOption(repoOption())
    .action(async (kind: string, options: Options & { global?: boolean }) => {
      const api = await open();
      const chosen = (await api.listConnections()).kinds.find(({ id }) => id === kind);
      const config = settingsFrom(options, chosen);
      const projectId = options.global ? undefined : await projectHere(api, options.repo);
      report(await api.addConnection({ kind, projectId, config }), options);
      if (!options.json && chosen?.role === "tracker")
        note(
          "Its open issues become specs. The specs that you have stay here; `railyard spec issue SPEC` gives one an issue.",
        );
    });

  settable(onOne("set", "change its settings, or show them")).action(async (connectionId: string, options: Options) => {
    const api = await open();
    const { connections, kinds } = await api.listConnections();
    const old = connections.find((one) => one.connectionId === connectionId);
    if (old && !options.set && !options.fromEnv) return printJson(options.json ? old : old.config);
    const changes = settingsFrom(
      options,
      kinds.find(({ id }) => id === old?.kind),
    );
    report(await api.updateConnection({ connectionId, changes }), options);
  });

  onOne("test", "reach its service once").action(async (connectionId: string, { json }: Options) => {
    const result = await (await open()).testConnection({ connectionId });
    return json ? printJson(result) : print(plainText(result.message));
  });

  onOne("log", "what it has sent or has yet to send, with each try").action(
    async (connectionId: string, { json }: Options) => {
      const { messages } = await (await open()).listOutbox({ connectionId });
      const lines = messages.flatMap(({ state, subject, tries }) => [
        `${state.padEnd(7)}  ${subject}`,
        ...tries.map(({ at, message }) => `         ${at}  ${message}`),
      ]);
      return json ? printJson({ messages }) : print(plainText(lines.join("\n")) || "It has had nothing to send.");
    },
  );

  onOne("retry", "send now what it has set aside or put off").action(async (connectionId: string, options: Options) =>
    report(await (await open()).retryOutbox({ connectionId }), options),
  );

  onOne("drop", "delete what it has set aside, unsent; of a tracker's, only comments").action(
    async (connectionId: string, options: Options) =>
      report(await (await open()).dropOutbox({ connectionId }), options),
  );

  for (const [name, description] of [
    ["pause", "send nothing until it is resumed, and lose nothing"],
    ["resume", "go on, with what has happened meanwhile"],
  ] as const)
    onOne(name, description).action(async (connectionId: string, options: Options) =>
      report(await (await open()).updateConnection({ connectionId, paused: name === "pause" }), options),
    );

  onOne("remove", "delete it, with its secrets and what it has not sent").action(
    async (connectionId: string, { json }: Options) => {
      const result = await (await open()).removeConnection({ connectionId });
      return json ? printJson(result) : print(`Removed ${connectionId}.`);
    },
  );
}
