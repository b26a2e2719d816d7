import { describeExit, oneLine, plainText, type Proof, succeeded } from "@railyard/core/api";
import type { Command } from "commander";
import { sandboxMode } from "../agent-options.ts";
import { collect, jsonOption, repoOption } from "../arguments.ts";
import { EXIT } from "../exit.ts";
import { colours, duration, indent, note, print, printJson } from "../output.ts";
import { callerVariables, placeHere } from "../project.ts";
import { type Installation, openServer } from "../server-process.ts";

interface InitOptions {
  repo?: string;
  check?: string[];
  setup?: string[];
  env?: string[];
  force?: boolean;
  json?: boolean;
}

function conclusion({ passed, saved, checks }: Proof) {
  if (passed && checks.length === 0)
    return "No checks were found, so work would be unverified. Name one with --check LINE.";
  if (passed)
    return `${saved ? "Saved for this project" : "railyard.yaml works as it is"}. Next: \`railyard run SPEC\`.`;
  if (saved) return "Saved although it fails. A run has to make these checks pass.";
  return (
    "Nothing was saved. List the ignored files that it needs in .worktreeinclude, name variables with --env, " +
    "or give other commands with --setup and --check. To save it as it is, add --force."
  );
}

function render(proof: Proof) {
  const lines = (["setup", "checks"] as const).flatMap((kind) =>
    proof[kind].map((result) => {
      const mark = succeeded(result) ? colours.green("✓") : colours.red("✗");
      const line = `${mark} ${kind === "setup" ? "set-up" : "check "}  ${oneLine(result.run)}  (${describeExit(result)}, ${duration(result.durationMs)})`;
      return succeeded(result) || !result.output ? line : `${line}\n${indent(plainText(result.output), 4)}`;
    }),
  );
  if (proof.variables.length > 0) lines.push(`  needs   ${proof.variables.join(", ")}`);
  return [...lines, ...proof.notes.map((text) => `${colours.yellow("!")} ${plainText(text)}`), conclusion(proof)].join(
    "\n",
  );
}

export function addInitCommand(program: Command, installation: Installation) {
  program
    .command("init")
    .description("detect set-up and checks, prove them in a scratch worktree, and save them; spends nothing")
    .addOption(repoOption())
    .option("--check <line>", "a check, in place of the detected ones; may be repeated", collect)
    .option("--setup <line>", "a set-up command, in place of the detected ones; may be repeated", collect)
    .option("--env <name>", "a variable that the commands need; may be repeated", collect)
    .option("--force", "save even if a command fails")
    .addOption(jsonOption())
    .action(async (options: InitOptions) => {
      const api = await openServer(installation);
      const place = await placeHere(api, options.repo);
      const { settings } = await api.planLaunch({ ...place, env: callerVariables() });
      const mentioned = await api.findVariables({ ...place, names: Object.keys(process.env), env: callerVariables() });
      const declared = options.env ?? settings.variables;
      for await (const item of api.initProject({
        ...place,
        checks: options.check,
        setup: options.setup,
        variables: options.env,
        sandbox: sandboxMode(),
        candidates: mentioned.names,
        force: options.force,
        env: callerVariables([...declared, ...mentioned.names]),
      })) {
        if (item.type === "progress") note(colours.dim(oneLine(item.text)));
        else {
          if (options.json) printJson(item);
          else print(`\n${render(item)}`);
          if (!item.passed && !item.saved) process.exitCode = EXIT.failed;
        }
      }
    });
}
