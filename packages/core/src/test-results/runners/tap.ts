import { DEEPEST, makeTally, type Origin, type RunnerReader } from "../tally.ts";

const POINT = /^( *)(not )?ok(?: (\d+))?(?: -)?(?: (?! \t)(.*))?$/;

interface Point {
  indent: number;
  ok: boolean;
  excused: boolean;
  title: string;
  suites: string[];
  children: "none" | "passed" | "failed";
  /** The top level of its YAML block. */
  details: Map<string, string>;
}

const DETAIL = /^(duration_ms|type|location|failureType): '?(.*?)'?$/;

/** TAP with subtests before their parent (node:test, node-tap), in braces after it (vitest), or none (tape, bats). */
export function tapReader(origin: Origin): RunnerReader {
  const tally = makeTally(origin);
  const { counts } = tally;
  const top = { versions: 0, plans: 0, planned: 0, points: 0 };
  /** The open subtests, outermost first. `braced` is a parent whose own line came before its children. */
  const open: { indent: number; title: string; children: Point["children"]; braced?: Point }[] = [];
  let last: Point | undefined;
  let detailsIndent: number | undefined;
  let heading: string | undefined;
  let afterVersion = false;
  let bailed = false;

  function count({ ok, excused, title, suites, children, details }: Point) {
    const parent = open[suites.length - 1];
    if (parent && parent.children !== "failed") parent.children = ok || excused ? "passed" : "failed";

    const isNodeTest = details.has("duration_ms") && details.get("type") !== "suite";
    const isGroup = details.get("type") === "suite" || (children !== "none" && !isNodeTest);
    const ownFault = children !== "failed" || (details.get("failureType") ?? "subtestsFailed") !== "subtestsFailed";
    if (excused) counts.skipped += Number(children === "none");
    else if (ok) counts.passed += Number(!isGroup);
    else if (ownFault) {
      const file = details.get("location")?.replace(/:\d+:\d+$/, "");
      counts.failed += 1;
      if (title) tally.name(file?.endsWith(`/${title}`) || file === title ? "" : file, heading, ...suites, title);
    }
  }

  function countLast() {
    if (last) count(last);
    last = undefined;
    detailsIndent = undefined;
  }

  /** Leaves the subtests at `indent` and deeper, and gives the outermost of them. */
  function close(indent: number) {
    const index = open.findIndex((level) => level.indent >= indent);
    return index < 0 ? undefined : open.splice(index)[0];
  }

  function enter(indent: number, title: string, braced?: Point) {
    close(indent);
    if (open.length < DEEPEST) open.push({ indent, title, children: "none", braced });
  }

  function readPoint(indent: number, ok: boolean, text: string) {
    const braced = text.endsWith(" {") && text.includes(" # time=");
    const directive = /(?:^| )# (skip|todo|time=)/i.exec(text);
    const title = text.slice(0, directive?.index).replace(/\\([#\\])/g, "$1");
    const excused = directive !== null && directive[1] !== "time=";
    const children = close(indent)?.children ?? "none";
    const suites = open.map((level) => level.title);
    const point: Point = { indent, ok, excused, title, suites, children, details: new Map() };
    if (indent === 0) top.points += 1;
    if (braced) enter(indent, title, point);
    else last = point;
  }

  /** Says whether the line belongs to the last point's YAML block. */
  function readDetails(point: Point, indent: number, text: string) {
    if (detailsIndent === undefined && text === "---" && indent > point.indent) detailsIndent = indent;
    if (detailsIndent === undefined || indent < detailsIndent) return false;
    if (indent > detailsIndent) return true;
    const [, key, value = ""] = DETAIL.exec(text) ?? [];
    if (key) point.details.set(key, value);
    if (text === "...") countLast();
    return true;
  }

  function readComment(indent: number, comment: string) {
    if (comment.startsWith("Subtest: ")) {
      heading = undefined;
      enter(indent, comment.slice("Subtest: ".length).replace(/\\([#\\])/g, "$1"));
    } else if (afterVersion || heading) {
      // tape starts with a test's name as a comment, and names only assertions on its lines.
      heading = comment;
    }
  }

  return {
    push(line) {
      const text = line.trimStart();
      const indent = line.length - text.length;
      if (text === "" || (last && readDetails(last, indent, text))) return;

      const point = POINT.exec(line);
      const plan = /^1\.\.(\d{1,9})(?: #.*)?$/.exec(line);
      const isVersion = /^TAP version \d+$/.test(line);
      const begun = top.versions + top.plans + top.points > 0;
      if (point || plan || isVersion || text === "}" || text.startsWith("# ")) countLast();

      if (point && (begun || point[3])) readPoint(indent, !point[2], point[4] ?? "");
      else if (text.startsWith("# ")) readComment(indent, text.slice(2));
      else if (text === "}" && open.at(-1)?.braced?.indent === indent) {
        const level = close(indent);
        if (level?.braced) count({ ...level.braced, children: level.children });
      } else if (plan) {
        top.plans += 1;
        top.planned += Number(plan[1]);
      } else if (isVersion) {
        top.versions += 1;
        heading = undefined;
      } else if (text.startsWith("Bail out!")) bailed = true;
      afterVersion = isVersion;
    },
    finish() {
      countLast();
      if (top.versions === 0 && (top.plans === 0 || top.points === 0)) return null;
      const keptPlan = top.plans >= top.versions && top.planned === top.points && open.length === 0;
      return tally.results("tap", keptPlan && !bailed);
    },
  };
}
