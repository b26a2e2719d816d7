import { clip, count, type LoopError, type LoopView, oneLine, plainText } from "@railyard/core/api";
import type { Command } from "commander";
import { wholeNumber } from "../arguments.ts";
import { EXIT, wrongCall } from "../exit.ts";
import { colours, indent, print, printJson, table } from "../output.ts";
import { type Installation, openServer } from "../server-process.ts";
import { subcommandsOf } from "../subcommands.ts";
import { readTextFile } from "../text-file.ts";

interface Options {
  json?: boolean;
  id?: string;
  replace?: boolean;
  publish?: boolean;
  yes?: boolean;
  expect?: number;
}

const readLoopFile = (path: string) => readTextFile(path, { code: "invalid_loop", maxCharacters: 2_000_000 });

const errorLines = (errors: LoopError[]) =>
  plainText(table(errors.map(({ code, message }) => [`  ${code}`, oneLine(message)])));

function nextFor({ id, version, status, errors, builtIn, takesSpec }: LoopView) {
  const edit = `\`railyard loops export ${id} >${id}.yaml\`, edit that, and \`railyard loops import ${id}.yaml --replace\``;
  if (errors.length > 0)
    return `It has ${count(errors.length, "error")}:\n${errorLines(errors)}\nTo correct it, run ${edit}. The app has an editor too.`;
  if (status !== "published") return `Publish it with \`railyard loops publish ${id} --expect ${version}\`.`;
  return `Run it with \`railyard run${takesSpec ? " SPEC" : ""} --loop ${id}\`${builtIn ? `, or change a copy: \`railyard loops fork ${id} NEW\`` : ""}.`;
}

const STATES = { draft: "a draft", published: "published", edited: "published, with a newer draft" };

function report(loop: LoopView, { json }: Options) {
  if (json) printJson(loop);
  else print(`${loop.id} is ${loop.builtIn ? "built in" : STATES[loop.status]}. ${nextFor(loop)}`);
}

function outline({ name, description, definition: { steps, edges } }: LoopView) {
  const rows = steps.map(({ id, kind, config }) => [
    `  ${id}`,
    kind,
    kind === "end"
      ? String(config.outcome)
      : edges.flatMap(({ from, on, to }) => (from === id ? `${on} → ${to}` : [])).join(", "),
  ]);
  const commands = steps.flatMap(({ id, kind, config }) =>
    kind === "shell" ? `${id} runs:\n${indent(plainText(String(config.run)), 2)}` : [],
  );
  return [colours.bold(oneLine(name)), plainText(description), plainText(table(rows)), ...commands]
    .filter(Boolean)
    .join("\n");
}

export function addLoopCommands(program: Command, installation: Installation) {
  const api = () => openServer(installation);
  const loops = program.command("loops").description("make, check and publish your own workflows");
  const command = subcommandsOf(loops);

  command("list", "the built-in loops and your own").action(async ({ json }: Options) => {
    const all = await (await api()).listLoops();
    if (json) return printJson(all);
    const rows = all.loops.map(({ id, builtIn, status, takesSpec, name, description }) => [
      id,
      builtIn ? "built in" : status,
      takesSpec ? "yes" : "no",
      clip(oneLine(description || name), 100),
    ]);
    print(table([["ID", "STATUS", "SPEC", "ABOUT"], ...rows]));
  });

  command("show", "a loop's steps and errors")
    .argument("<id>")
    .action(async (loopId: string, options: Options) => {
      const loop = await (await api()).getLoop({ loopId });
      if (!options.json) print(`${outline(loop)}\n`);
      report(loop, options);
    });

  command("fork", "copy a loop as a new draft")
    .argument("<from>")
    .argument("<id>")
    .action(async (forkOf: string, id: string, options: Options) =>
      report(await (await api()).createLoop({ id, forkOf }), options),
    );

  command("import", "store a YAML or JSON file as a draft")
    .argument("<file>")
    .option("--id <id>", "in place of the file's own")
    .option("--replace", "replace the draft of a loop that has the id")
    .option("--publish", "publish it too, if it is valid")
    .action(async (file: string, options: Options) => {
      const text = readLoopFile(file);
      const server = await api();
      const draft = await server.importLoop({ text, id: options.id, replace: options.replace });
      const isValid = draft.errors.length === 0;
      report(
        options.publish && isValid
          ? await server.publishLoop({ loopId: draft.id, expectedVersion: draft.version })
          : draft,
        options,
      );
      if (!isValid) process.exitCode = EXIT.failed;
    });

  command("export", "print a loop's draft as YAML")
    .argument("<id>")
    .action(async (loopId: string, { json }: Options) => {
      const file = await (await api()).exportLoop({ loopId });
      return json ? printJson(file) : print(file.text.replace(/\n$/, ""));
    });

  command("check", "list all the errors of a file, and store nothing")
    .argument("<file>")
    .action(async (file: string, { json }: Options) => {
      const definition = readLoopFile(file);
      const found = await (await api()).checkLoop({ definition });
      if (found.errors.length > 0) process.exitCode = EXIT.failed;
      if (json) return printJson(found);
      print(
        found.errors.length > 0
          ? `${count(found.errors.length, "error")}:\n${errorLines(found.errors)}`
          : "It is valid.",
      );
    });

  command("publish", "let launches run a loop's draft")
    .argument("<id>")
    .option("--expect <version>", "only if nobody has changed it since `show` gave this", wholeNumber(0))
    .action(async (loopId: string, options: Options) => {
      const loop = await (await api()).publishLoop({ loopId, expectedVersion: options.expect });
      if (!options.json && options.expect === undefined) print(`${outline(loop)}\n`);
      report(loop, options);
    });

  command("unpublish", "make a loop a draft again")
    .argument("<id>")
    .action(async (loopId: string, options: Options) => report(await (await api()).unpublishLoop({ loopId }), options));

  command("delete", "delete a loop; runs that have begun go on")
    .argument("<id>")
    .option("--yes", "confirm it")
    .action(async (loopId: string, { json, yes }: Options) => {
      if (!yes) throw wrongCall(`A deleted loop cannot be restored. Export it if need be, then add --yes.`);
      const result = await (await api()).deleteLoop({ loopId });
      return json ? printJson(result) : print(`Deleted ${result.deleted}.`);
    });

  command("schema", "print the JSON Schema of a loop's file").action(async ({ json }: Options) =>
    print(JSON.stringify(await (await api()).getLoopSchema(), null, json ? 0 : 2)),
  );

  command("words", "the kinds of step, tokens and commands that a loop can name").action(async ({ json }: Options) => {
    const words = await (await api()).getLoopVocabulary();
    if (json) return printJson(words);
    const kinds = words.kinds.map(({ kind, summary }) => [kind, oneLine(summary)]);
    const tokens = [...words.tokens, ...words.commands].map(({ name, summary }) => [`{{${name}}}`, summary]);
    print(table([...kinds, [], ...tokens, ["{{const:NAME}}", "`railyard loops constants` lists them"]]));
  });

  command("constants", "list the constants, or set or remove one")
    .argument("[name]")
    .argument("[value]")
    .option("--remove", "remove it")
    .action(
      async (name: string | undefined, value: string | undefined, { json, remove }: Options & { remove?: boolean }) => {
        if (remove && (name === undefined || value !== undefined))
          throw wrongCall("Give --remove a name, and no value.");
        const server = await api();
        const { constants } = await server.getLoopVocabulary();
        const known = constants.find((constant) => constant.name === name);
        if (name === undefined) {
          const rows = constants.map((one) => [one.name, one.fixed ? "built in" : "", clip(oneLine(one.value), 80)]);
          return json ? printJson({ constants }) : print(table(rows));
        }
        if (known && !remove && value === undefined) return json ? printJson(known) : print(plainText(known.value));
        const result = await (remove
          ? server.removeConstant({ name })
          : known
            ? server.setConstant({ name, value })
            : server.addConstant({ name, value }));
        return json ? printJson(result) : print(remove ? `Removed ${name}.` : `Loops get it as {{const:${name}}}.`);
      },
    );
}
