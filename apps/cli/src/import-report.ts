import { clip, count, type ImportReport, listSome, oneLine } from "@railyard/core/api";
import { colours, indent, table } from "./output.ts";

const ROWS = 20;

const block = (title: string, body: string) => body && `${colours.bold(title)}\n${indent(body, 2)}`;

const some = (lines: string[], most: number) =>
  [
    ...lines.slice(0, most),
    ...(lines.length > most ? [`and ${lines.length - most} more, which --json lists`] : []),
  ].join("\n");

export function importReport({ format, dryRun, imported, specs, skipped, notes, words }: ImportReport) {
  const known = specs.length - imported;
  const rows = specs
    .filter(({ outcome }) => outcome === "new")
    .map(({ id, status, priority, criteria, prerequisites, title, renumberedFrom }) => [
      renumberedFrom === null ? `#${id}` : `#${id} (was ${renumberedFrom})`,
      status,
      priority,
      `${criteria}`,
      listSome(
        prerequisites.map((one) => `#${one}`),
        3,
        ",",
      ) || "-",
      clip(oneLine(title), 60),
    ]);
  const [header, ...lines] = table([["SPEC", "STATUS", "PRIORITY", "CRITERIA", "NEEDS", "TITLE"], ...rows]).split("\n");
  const wordLines = words.map(({ field, word, meaning, isGuess, specs: amount }) => {
    const line = `${field} "${clip(oneLine(word), 40)}" as ${meaning} (${count(amount, "spec")})`;
    return isGuess
      ? colours.yellow(`${line}: a guess${dryRun ? `, which --${field} "WORD=VALUE" corrects` : ""}`)
      : line;
  });
  const noteLines = notes.map(({ message, about }) =>
    oneLine(about.length > 0 ? `${listSome(about)}: ${message}` : message),
  );
  const summary = [
    `${dryRun ? "Would import" : "Imported"} ${count(imported, "spec")} from ${oneLine(format.name)}.`,
    known > 0 && `${known} ${known === 1 ? "is" : "are"} in the backlog already.`,
    skipped.length > 0 && `Skipped: ${skipped.length}.`,
    dryRun && "Nothing was changed.",
  ];
  return [
    rows.length > 0 && `${header}\n${some(lines, ROWS)}`,
    block("Words", some(wordLines, 50)),
    block("Notes", some(noteLines, 50)),
    block(
      "Skipped",
      some(
        skipped.map(({ where, reason }) => oneLine(`${where}: ${reason}`)),
        50,
      ),
    ),
    summary.filter(Boolean).join(" "),
  ]
    .filter(Boolean)
    .join("\n\n");
}
