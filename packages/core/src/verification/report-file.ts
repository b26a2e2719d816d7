import { readJUnit } from "../test-results/junit.ts";
import type { Workspace } from "../workspaces/workspace.ts";
import type { Command } from "./command.ts";

const MAX_REPORT_BYTES = 64_000_000;
const NAMED_IN_LINE =
  /(?:junit-?xml|junitfile|outputFile(?:\.junit)?|reporter-destination)[= ]["']?([\w.-][\w./-]*\.xml)\b/;

/**
 * Call it before the command starts. What it gives reads the command's JUnit file afterwards, if that was written
 * meanwhile: one that lay there already could be anyone's.
 */
export async function watchReport(workspace: Workspace, { run, cwd, report }: Command) {
  const name = report ?? NAMED_IN_LINE.exec(run)?.[1];
  if (name === undefined || name.split("/").includes("..")) return async () => null;
  const path = cwd ? `${cwd}/${name}` : name;
  const before = await workspace.describe(path);
  return async () => {
    const after = await workspace.describe(path);
    if (!after || after.changedMs === before?.changedMs || after.bytes > MAX_REPORT_BYTES) return null;
    return readJUnit((await workspace.read(path)) ?? "", workspace.path);
  };
}
