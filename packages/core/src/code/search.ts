import { isRefusal } from "../errors.ts";
import type { Repository } from "../projects/project.ts";
import { count } from "../text/clip.ts";
import type { Checkout } from "./checkout.ts";
import type { CodeMatch } from "./operations.ts";
import { isDenied } from "./paths.ts";
import { placeOf } from "./place.ts";

const MOST_FILES = 100;
const MOST_LINES = 20;
const BEFORE = 30;
const AFTER = 160;

interface Query {
  text: string;
  in: "names" | "text";
  matchCase: boolean;
}

const literal = (text: string, matchCase: boolean) =>
  new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), matchCase ? "u" : "iu");

/** One more than is shown, if there are more. */
function linesWith(content: string, pattern: RegExp) {
  const lines: CodeMatch["lines"] = [];
  for (const [index, line] of content.split(/\r?\n/).entries()) {
    const match = pattern.exec(line);
    if (!match) continue;
    const lead = line.slice(0, match.index).trimStart();
    const before = lead.length > BEFORE ? `…${lead.slice(-BEFORE).replace(/^[\udc00-\udfff]/, "")}` : lead;
    const text = before + line.slice(match.index, match.index + match[0].length + AFTER);
    if (lines.push({ line: index + 1, text, start: before.length, end: before.length + match[0].length }) > MOST_LINES)
      break;
  }
  return lines;
}

/** Lower is better: the words are in the file's own name, and the path is short. */
const rankOf = (path: string, words: readonly RegExp[]) =>
  words.filter((word) => !word.test(path.slice(path.lastIndexOf("/") + 1))).length * 10_000 + path.length;

async function candidatesIn(checkout: Checkout, query: Query, signal: AbortSignal) {
  if (query.in === "text") {
    const { paths, complete } = await checkout.holding(query.text, query.matchCase, signal);
    return { complete, ranked: paths.map((path, rank) => ({ path, rank })) };
  }
  const words = query.text
    .trim()
    .split(/\s+/)
    .map((word) => literal(word, query.matchCase));
  const paths = (await checkout.paths(signal)).filter((path) => words.every((word) => word.test(path)));
  return { complete: true, ranked: paths.map((path) => ({ path, rank: rankOf(path, words) })) };
}

/** Git names the files, and only those that are shown are read. No repository crowds out another. */
export async function search(
  places: readonly { repository: Repository; checkout: Checkout }[],
  query: Query,
  signal: AbortSignal,
) {
  const partial: string[] = [];
  const found = await Promise.all(
    places.map(async (place, order) => {
      const { name } = place.repository;
      try {
        const { ranked, complete } = await candidatesIn(place.checkout, query, signal);
        if (!complete)
          partial.push(`Not all of ${name} was searched: it is too large, or has too many untracked files.`);
        return ranked.map((one) => ({ ...one, place, order }));
      } catch (error) {
        if (!isRefusal(error) || places.length === 1) throw error;
        partial.push(`${name} was not searched. ${error.message}`);
        return [];
      }
    }),
  );

  const pattern = literal(query.text, query.matchCase);
  const files: (CodeMatch & { order: number })[] = [];
  let [unread, crowded] = [0, 0];
  for (const { path, place, order } of found.flat().toSorted((a, b) => a.rank - b.rank)) {
    if (isDenied(path) || !place.checkout.isFile(path)) continue;
    if (files.length === MOST_FILES) {
      partial.push(`More files match than these ${MOST_FILES}. Narrow the search.`);
      break;
    }
    signal.throwIfAborted();
    const content = query.in === "text" ? await place.checkout.peek(path) : "";
    const lines = linesWith(content ?? "", pattern);
    if (content === null) unread++;
    if (lines.length > MOST_LINES) crowded++;
    if (lines.length > 0 || query.in === "names")
      files.push({ ...placeOf(place.repository), path, lines: lines.slice(0, MOST_LINES), order });
  }
  if (crowded > 0) partial.push(`In ${count(crowded, "file")}, only the first ${MOST_LINES} matching lines are shown.`);
  if (unread > 0) partial.push(`The text is also in ${count(unread, "file")} too large or otherwise unfit to show.`);
  const sorted = query.in === "text" ? files.toSorted((a, b) => a.order - b.order) : files;
  return { files: sorted.map(({ order: _order, ...file }) => file), partial };
}
