import type { ImportFile, Reading, SpecRecord } from "railyard/plugin";
import { filesByFolder } from "./folders.ts";

/** Each line, with its heading's level and text if it is one. Code has none. */
function linesOf(markdown: string) {
  let fence: string | undefined;
  return markdown
    .trim()
    .split("\n")
    .map((text) => {
      const mark = /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
      const [, hashes = "", heading = ""] = (fence === undefined && /^(#{1,6})\s+(.*)$/s.exec(text)) || [];
      if (mark) fence = fence === undefined ? mark : mark.startsWith(fence) ? undefined : fence;
      return { text, level: hashes.length, heading: heading.trim() };
    });
}

/** A document as one section of the description. */
const section = (title: string, markdown: string) =>
  `## ${title}\n\n${linesOf(markdown)
    .map(({ text, level, heading }) =>
      level > 0 ? `${"#".repeat(Math.min(Math.max(level + 1, 3), 6))} ${heading}` : text,
    )
    .join("\n")}`;

/** Each scenario of what is added or modified, as one line. */
function scenariosIn(delta: string) {
  const scenarios: { name: string; steps: string[] }[] = [];
  let [isRemoved, steps]: [boolean, string[] | undefined] = [false, undefined];
  for (const { text, level, heading } of linesOf(delta)) {
    if (level === 0) {
      if (text.trim())
        steps?.push(
          text
            .replace(/^\s*[-*]\s+/, "")
            .replace(/\*\*([A-Z]+)\*\*/g, "$1")
            .trim(),
        );
      continue;
    }
    if (level <= 2) isRemoved = /^removed/i.test(heading);
    const name = isRemoved ? undefined : /^scenario:\s*(.*)$/is.exec(heading)?.[1];
    steps = undefined;
    if (name !== undefined) scenarios.push({ name, steps: (steps = []) });
  }
  return scenarios.map(({ name, steps: own }) => ({ text: own.length > 0 ? `${name}: ${own.join(" ")}` : name }));
}

function readChange(proposal: ImportFile, below: ReadonlyMap<string, ImportFile[]>): SpecRecord {
  const folder = proposal.path.slice(0, -"proposal.md".length);
  const folderName = folder.split("/").at(-2) ?? "";
  const isArchived = folder.endsWith(`archive/${folderName}/`);
  // Archiving puts the date before the name.
  const name = isArchived ? folderName.replace(/^\d{4}-\d\d-\d\d-/, "") : folderName;
  const own = (below.get(folder) ?? []).flatMap((file) =>
    file !== proposal ? { name: file.path.slice(folder.length), text: file.text() } : [],
  );
  const isDelta = (file: { name: string }) => file.name.startsWith("specs/");
  const titleOf = (file: { name: string }) =>
    isDelta(file)
      ? `Requirements: ${file.name.slice("specs/".length).replace(/\/?(?:spec)?\.md$/, "")}`
      : file.name.replace(/\.md$/i, "").replace(/^./, (letter) => letter.toUpperCase());

  const [first, ...rest] = linesOf(proposal.text());
  const stated =
    first?.level === 1 ? first.heading.replace(/^(?:change(?: proposal)?|proposal)(?::\s*|$)/i, "") : undefined;
  const boxes = own.find((file) => file.name === "tasks.md")?.text.match(/^[ \t]*[-*] \[[ xX]\]/gm) ?? [];
  const ticked = boxes.filter((box) => !box.endsWith("[ ]")).length;
  const criteria = own.filter(isDelta).flatMap(({ text }) => scenariosIn(text));
  return {
    where: folder.slice(0, -1),
    key: name,
    title: stated || name.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase()),
    description: [
      (stated === undefined ? proposal.text() : rest.map(({ text }) => text).join("\n")).trim(),
      ...own.map((file) => section(titleOf(file), file.text)),
    ].join("\n\n"),
    criteria: criteria.length > 0 ? criteria : undefined,
    status: isArchived || (ticked > 0 && ticked === boxes.length) ? "done" : ticked > 0 ? "in_progress" : "todo",
    fields: { change: folderName },
  };
}

export function readChanges(files: readonly ImportFile[]): Reading {
  const below = filesByFolder(files);
  const records = files
    .filter(({ path }) => path.endsWith("/proposal.md"))
    .map((proposal) => readChange(proposal, below));
  // A name can be used again after its change was archived. The first to have it keeps the key.
  const seen = new Set<string>();
  const isArchived = ({ where }: SpecRecord) => Number(/(?:^|\/)archive\//.test(where));
  for (const record of records.toSorted((a, b) => isArchived(b) - isArchived(a))) {
    while (seen.has(record.key)) record.key += "+";
    seen.add(record.key);
  }
  return { records };
}
