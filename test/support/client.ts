import { readFileSync } from "node:fs";
import { connect } from "../../apps/server/src/index.ts";

/** The owner's client of the server that the command has started. */
export const clientOf = (box, cli) =>
  connect({ url: cli.server().url, token: readFileSync(box.file("data/token"), "utf8") });

/** Runs a command that prints a run, and gives that run in full. */
export async function runPrintedBy(box, cli, args) {
  const { code, json, stderr } = await cli([...args, "--json"]);
  if (!json.runs) throw new Error(stderr);
  const { projectId, runId } = json.runs[0];
  return { code, ...(await clientOf(box, cli).getRun({ projectId, runId })) };
}

/** A run's tokens, by kind. */
export const ledgerOf = ({ calls }) =>
  Object.fromEntries(
    Object.keys(calls[0].usage).map((kind) => [kind, calls.reduce((sum, { usage }) => sum + usage[kind], 0)]),
  );
