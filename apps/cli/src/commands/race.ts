import { clip, formatCost, oneLine, refuse, type RunDetail, type Standing } from "@railyard/core/api";
import type { Command } from "commander";
import { jsonOption } from "../arguments.ts";
import { follow, type FollowOptions } from "../follow.ts";
import { duration, print, printJson, table } from "../output.ts";
import { callerVariables, openRun } from "../project.ts";
import type { Installation } from "../server-process.ts";
import { partLines } from "../run-report.ts";

const RESULTS = new Map([
  [true, "passes"],
  [false, "fails"],
  [null, "not run"],
]);

function comparison({ ranking, why, chosen }: NonNullable<RunDetail["race"]>) {
  const row = (name: string, cell: (one: Standing) => string) => [
    name,
    ...ranking.map((one) => clip(oneLine(cell(one)), 40)),
  ];
  const testers = ranking.filter(({ name }) =>
    ranking.some(({ crossTests }) => crossTests.some(({ of }) => of === name)),
  );
  const notes = ranking.flatMap(({ name, failure, findings, crossTests }) =>
    [
      ...(failure ? [failure] : []),
      ...crossTests.flatMap(({ of, failures }) =>
        failures.length > 0 ? `Under the tests of ${of}: ${failures.join("; ")}` : [],
      ),
      ...findings.map(({ message }) => message),
    ].map((text) => `${name}: ${clip(oneLine(text), 200)}`),
  );
  return [
    table([
      row("", (one) => `${ranking.indexOf(one) + 1}. ${one.name}${one.name === chosen ? " (chosen)" : ""}`),
      row("Model", ({ model }) => model ?? "default"),
      row("Checks", ({ verified, commit }) => (verified ? "verified" : commit ? "unverified" : "no commit")),
      ...testers.map(({ name }) =>
        row(`Tests of ${name}`, ({ crossTests }) => {
          const result = crossTests.find(({ of }) => of === name);
          return (result && RESULTS.get(result.passed)) ?? "-";
        }),
      ),
      row("Findings", ({ findings }) => `${findings.length}`),
      row("Size", ({ linesAdded, linesRemoved }) => `+${linesAdded} -${linesRemoved}`),
      row("Cost", ({ cost }) => formatCost(cost)),
      row("Time", ({ activeMs }) => duration(activeMs)),
      row("Commit", ({ commit }) => commit?.slice(0, 7) ?? "-"),
      row("Run", ({ runId }) => runId),
    ]),
    "",
    `${why}.`,
    ...notes,
  ].join("\n");
}

export function addRaceCommand(program: Command, installation: Installation) {
  program
    .command("race")
    .description("compare the candidates of a race side by side, or choose one")
    .argument("<run>")
    .option("--choose <name>", "deliver this candidate's commit")
    .option("--detach", "return as soon as the choice is recorded")
    .addOption(jsonOption())
    .action(async (runId: string, options: FollowOptions & { choose?: string }) => {
      const { api, address, variables } = await openRun(installation, runId);
      if (options.choose !== undefined) {
        const run = await api.resumeRun({ ...address, choice: options.choose, env: callerVariables(variables) });
        return follow(installation, api, [run], options);
      }
      const run = await api.getRun(address);
      const { race, parts } = run;
      if (!run.graph.steps.some(({ kind }) => kind === "rank"))
        throw refuse(
          "invalid_request",
          `${runId} is no race. Start one with \`railyard run SPEC --race claude,codex\`.`,
        );
      if (options.json) return printJson({ race, parts });
      if (!race) return print([...partLines(run), "They are ranked once all have ended."].join("\n"));
      print(comparison(race));
      const [first, second] = race.ranking.flatMap(({ commit }) => commit?.slice(0, 7) ?? []);
      if (second) print(`\nTo see how two differ, run \`git diff ${first} ${second}\`.`);
      if (run.reason === "approval") print(`Choose with \`railyard race ${runId} --choose NAME\`.`);
    });
}
