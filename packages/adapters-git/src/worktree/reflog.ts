import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf } from "../git.ts";
import { type Site, stateFile } from "./site.ts";

const accounted = stateFile<{ entries: number; atMs: number }>("last-step.json");

function entriesOf(site: Site) {
  const file = join(site.gitDir, "logs/HEAD");
  return existsSync(file) ? linesOf(readFileSync(file, "utf8").trimEnd()) : [];
}

/** Whatever was committed until now is the run's own, and has been folded into its files. */
export const accountForReflog = (site: Site) =>
  accounted.write(site, { entries: entriesOf(site).length, atMs: Date.now() });

/** What was written after this was written by a person. */
export const lastStepEndedMs = (site: Site) => accounted.read(site)?.atMs ?? 0;

/** Those made in the worktree since its last step, newest first. */
export const commitsMadeByHand = (site: Site) =>
  entriesOf(site)
    .slice(accounted.read(site)?.entries ?? 0)
    .filter((line) => !/\t(checkout|railyard|reset):/.test(line))
    .flatMap((line) => line.split(" ")[1] ?? [])
    .toReversed();
