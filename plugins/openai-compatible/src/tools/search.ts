// Both tools ask git, which knows what is ignored, follows no link, and runs a slow pattern outside this process.
import { lstatSync } from "node:fs";
import { join, relative } from "node:path";
import picomatch from "picomatch";
import { z } from "zod";
import { confine, isInGit } from "./confine.ts";
import { runProgram } from "./program.ts";
import { type Bench, defineTool } from "./tool.ts";

const TIMEOUT_MS = 60_000;
const MAX_RESULTS = 200;
const MAX_RESULT_CHARACTERS = 300;

const glob = z.string().min(1);

/** A pattern without a slash matches a name in any folder. */
const matcher = (pattern: string) => picomatch(pattern, { dot: true, basename: !pattern.includes("/") });

async function search(bench: Bench, args: string[], resultsIn: (line: string) => string[]) {
  const results: string[] = [];
  const { exitCode, stderr, stopped } = await runProgram(bench, {
    command: "git",
    args: ["--literal-pathspecs", "-c", "core.fsmonitor=false", ...args],
    timeoutMs: TIMEOUT_MS,
    onLine(line) {
      for (const result of resultsIn(line)) results.push(result);
      return results.length <= MAX_RESULTS;
    },
  });
  if (!stopped && exitCode !== 0 && exitCode !== 1) throw new Error(`The search failed: ${stderr.trim()}`);
  const shown = results.slice(0, MAX_RESULTS).map((result) => result.slice(0, MAX_RESULT_CHARACTERS));
  return [...shown, ...(stopped ? ["[There may be more. Narrow the search.]"] : [])].join("\n") || "Nothing was found.";
}

export const grep = defineTool({
  name: "Grep",
  description: "Finds lines that match a regular expression, under path and in files that match glob, if given.",
  input: z.object({ pattern: z.string().min(1), path: z.string().optional(), glob: glob.optional() }),
  async run(input, bench) {
    const { inside } = await confine(bench.cwd, input.path ?? ".");
    const wanted = matcher(input.glob ?? "*");
    const flags = ["--no-index", "--exclude-standard", "--no-color", "--no-column", "-I", "-n", "-z"];
    const inDialect = (dialect: string) =>
      search(bench, ["grep", ...flags, dialect, "-e", input.pattern, "--", inside || "."], (line) => {
        const [file = "", number, ...text] = line.split("\0");
        const matches = wanted(file) || wanted(relative(inside, file));
        return number && matches && !isInGit(file) ? [`${file}:${number}:${text.join("")}`] : [];
      });
    // Git can be built without Perl's dialect.
    return inDialect("-P").catch(() => inDialect("-E"));
  },
});

export const list = defineTool({
  name: "Glob",
  description: "Lists the files that match a pattern such as src/**/*.ts, under path if given.",
  input: z.object({ pattern: glob, path: z.string().optional() }),
  async run(input, bench) {
    const { inside } = await confine(bench.cwd, input.path ?? ".");
    const wanted = matcher(input.pattern);
    const isListed = (file: string) =>
      file !== "" &&
      (wanted(file) || wanted(relative(inside, file))) &&
      !isInGit(file) &&
      lstatSync(join(bench.cwd, file), { throwIfNoEntry: false }) !== undefined;
    // A folder that holds several worktrees has no index. There, git lists the files that lack what none can have.
    const listing = lstatSync(join(bench.cwd, ".git"), { throwIfNoEntry: false })
      ? ["ls-files", "--cached", "--others", "--deduplicate"]
      : ["grep", "--no-index", "--no-color", "--files-without-match", "-E", "-e", "a^"];
    return search(bench, [...listing, "--exclude-standard", "-z", "--", inside || "."], (line) =>
      line.split("\0").filter(isListed),
    );
  },
});
