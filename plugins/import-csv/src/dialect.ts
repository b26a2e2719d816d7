import { keyword, type SpecRecord, unguardCell } from "railyard/plugin";
import { listIn } from "./cells.ts";
import { fromWiki } from "./wiki.ts";

/** A row's cell by its column's name, or "". */
type Cell = (name: string) => string;

/** What differs between the tools that save CSV. */
export interface Dialect {
  name: string;
  /** Its keys, such as PAY-12, mean the same issue in every file. */
  hasGlobalKeys?: boolean;
  /** Takes off what keeps a spreadsheet from seeing a formula. */
  unguard(cell: string): string;
  markdown(text: string): string;
  labels(cell: string): string[];
  status(status: string, cell: Cell): Pick<SpecRecord, "status" | "statusKind">;
  priority(cell: string): string;
}

const same = (text: string) => text;
const unguardStart = (cell: string) => cell.replace(/^'(?=[=+\-@])/, "");

const sheet: Dialect = {
  name: "a spreadsheet",
  unguard: same,
  markdown: same,
  labels: listIn,
  status: (status) => ({ status }),
  priority: same,
};

export const own: Dialect = { ...sheet, name: "Railyard", unguard: unguardCell };

const JIRA_CATEGORIES = new Map<string, SpecRecord["statusKind"]>([
  ["todo", "todo"],
  ["inprogress", "in_progress"],
  ["done", "done"],
]);
const NOT_DONE = /^(?:wont(?:do|fix)|duplicate|cannotreproduce|declined|rejected|invalid|cancell?ed|obsolete)$/;

const jira: Dialect = {
  ...sheet,
  name: "Jira",
  hasGlobalKeys: true,
  unguard: unguardStart,
  markdown: fromWiki,
  // Jira's labels have no spaces.
  labels: (cell) => cell.split(/[\s,]+/).filter(Boolean),
  status(status, cell) {
    const resolution = keyword(cell("Resolution"));
    const category = JIRA_CATEGORIES.get(keyword(cell("Status Category")));
    const isClosed = category ? category === "done" : /^(?:done|closed|resolved)$/.test(keyword(status));
    if (isClosed && NOT_DONE.test(resolution)) return { status: cell("Resolution"), statusKind: "cancelled" };
    return { status, statusKind: category ?? (/^(?:done|fixed)$/.test(resolution) ? "done" : undefined) };
  },
};

const linear: Dialect = {
  ...sheet,
  name: "Linear",
  hasGlobalKeys: true,
  unguard: unguardStart,
  status: (status, cell) => ({
    status,
    statusKind: cell("Canceled")
      ? "cancelled"
      : cell("Completed")
        ? "done"
        : cell("Started")
          ? "in_progress"
          : undefined,
  }),
  priority: (cell) =>
    (/^[0-4]$/.test(cell) && ["No priority", "Urgent", "High", "Medium", "Low"][Number(cell)]) || cell,
};

export function dialectOf(header: readonly string[]) {
  const names = new Set(header.map(keyword));
  const has = (...wanted: string[]) => wanted.every((name) => names.has(name));
  if (has("title", "needs", "needsreview")) return own;
  if (has("summary", "issuekey") || has("summary", "workitemkey") || has("summary", "key", "issuetype")) return jira;
  return has("id", "team", "title", "estimate") || has("id", "title", "cyclenumber") ? linear : sheet;
}
