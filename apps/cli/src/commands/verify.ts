import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { messageOf, oneLine, plainText, type Reverification, succeeded, summarize } from "@railyard/core/api";
import type { Command } from "commander";
import { sandboxMode } from "../agent-options.ts";
import { collect, jsonOption, repoOption } from "../arguments.ts";
import { checkLine } from "../check-line.ts";
import { EXIT, wrongCall } from "../exit.ts";
import { colours, indent, note, print, printJson } from "../output.ts";
import { callerVariables, placeHere } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

interface VerifyOptions {
  repo?: string;
  receipt?: string;
  check?: string[];
  env?: string[];
  json?: boolean;
}

const readReceipt = (file: string) =>
  (file === "-" ? text(process.stdin) : readFile(file, "utf8")).catch((error: unknown) => {
    throw wrongCall(
      `${file} cannot be read: ${messageOf(error)}. Name a file that holds the receipt, or - for standard input.`,
    );
  });

function conclusion({ commit, passed, matches }: Reverification) {
  const short = commit.slice(0, 7);
  if (!matches) return colours.red(`${short} does not bear out its receipt.`);
  return passed
    ? colours.green(`${short} passes here as its receipt says.`)
    : colours.yellow(`${short} fails here as its receipt says: a person chose to deliver it over those failures.`);
}

const render = (result: Reverification) =>
  [
    ...[...result.setup.filter((one) => !succeeded(one)), ...result.checks].map((one) =>
      succeeded(one) || !one.output
        ? checkLine(summarize(one))
        : `${checkLine(summarize(one))}\n${indent(plainText(one.output), 4)}`,
    ),
    ...[...result.differences, ...result.notes].map((line) => `${colours.yellow("!")} ${oneLine(line)}`),
    conclusion(result),
  ].join("\n");

export function addVerifyCommand(program: Command, installation: Installation) {
  program
    .command("verify")
    .description("run the commands of a commit's receipt again in a fresh checkout, and compare; spends nothing")
    .argument("<commit>")
    .addOption(repoOption())
    .option("--receipt <file>", "the pull request's body or the receipt's JSON, or - for standard input")
    .option("--check <line>", "refuse a receipt that does not cover this check; may be repeated", collect)
    .option("--env <name>", "a variable that the commands get; may be repeated", collect)
    .addOption(jsonOption())
    .action(async (commit: string, options: VerifyOptions) => {
      const receipt = options.receipt === undefined ? undefined : await readReceipt(options.receipt);
      const api = await openServer(installation);
      const place = await placeHere(api, options.repo);
      const layers = await Promise.all([api.getSettings({}), api.getSettings(place)]);
      const env = callerVariables([...layers.flatMap(({ variables }) => variables ?? []), ...(options.env ?? [])]);
      const results = api.verifyCommit({
        ...place,
        commit,
        receipt,
        checks: options.check,
        variables: options.env,
        sandbox: sandboxMode(),
        env,
      });
      for await (const item of results) {
        if (item.type === "progress") note(colours.dim(oneLine(item.text)));
        else {
          if (options.json) printJson(item);
          else print(`\n${render(item)}`);
          if (!item.passed || !item.matches) process.exitCode = EXIT.failed;
        }
      }
    });
}
