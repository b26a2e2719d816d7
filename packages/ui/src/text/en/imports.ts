import { plural } from "./plural.ts";

export const imports = {
  title: "Import and export",
  importBacklog: "Import a backlog",
  importTitle: "Import",
  intro:
    "CSV from Jira, Linear or a spreadsheet, a folder of Markdown, OpenSpec changes, specrails' `local-tickets.json`, or an export from here. You see a preview first. Up to 20 MiB and 10,000 specs.",
  chooseFiles: "Choose files",
  chooseFolder: "Choose a folder",
  format: "Format",
  anyFormat: "Any format",
  preview: "Preview",
  chosen: (first: string, files: number) => (files > 1 ? `${first} and ${plural(files - 1, "more file")}` : first),
  nothingReadable: (extensions: readonly string[]) =>
    `That folder has no file that ends in ${extensions.join(", ")}. Choose another.`,
  would: (specs: number, format: string) =>
    specs > 0 ? `${plural(specs, "new spec")}, read as ${format}` : `Nothing new, read as ${format}`,
  did: (specs: number, format: string) => `Imported ${plural(specs, "spec")} from ${format}`,
  known: (specs: number) => `${specs.toLocaleString("en")} in the backlog already`,
  skippedCount: (entries: number) => `${entries.toLocaleString("en")} skipped`,
  untouched: "Nothing is changed until you import.",
  import: (specs: number) => `Import ${plural(specs, "spec")}`,
  openBoard: "Open the board",
  words: "How its words are understood",
  word: (field: "status" | "priority", word: string) => `${field === "status" ? "Status" : "Priority"} “${word}”`,
  specs: (specs: number) => plural(specs, "spec"),
  guess: "A guess",
  notes: "Notes",
  skipped: "Skipped",
  columns: { spec: "Spec", title: "Title", criteria: "Criteria", needs: "Needs", outcome: "Outcome" },
  outcomes: { new: "New", known: "Already here", changed: "Differs, left as it is" },
  was: (id: number) => `was ${id}`,
  showAll: (rows: number) => `Show all ${rows.toLocaleString("en")}`,
  exportTitle: "Export",
  exportIntro:
    "The whole backlog, in a form that can be imported again. Only JSON holds attachments. For a folder of Markdown, run `railyard export FOLDER`.",
  exportAs: (format: string) => `Export ${format}`,
  origin: (source: string) => `Imported from ${source}`,
};
