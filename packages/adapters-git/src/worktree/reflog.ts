import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { linesOf } from "../git.ts";
import { type Site, stateFile } from "./site.ts";

const accounted = stateFile<number>("reflog-length.json");

function entriesOf(site: Site) {
  const file = join(site.gitDir, "logs/HEAD");
  return existsSync(file) ? linesOf(readFileSync(file, "utf8").trimEnd()) : [];
}

/** Whatever was committed until now is the run's own, and has been folded into its files. */
export const accountForReflog = (site: Site) => accounted.write(site, entriesOf(site).length);

/** Those made in the worktree since its last step, newest first. */
export const commitsMadeByHand = (site: Site) =>
  entriesOf(site)
    .slice(accounted.read(site) ?? 0)
    .filter((line) => !/\t(checkout|railyard|reset):/.test(line))
    .flatMap((line) => line.split(" ")[1] ?? [])
    .toReversed();
