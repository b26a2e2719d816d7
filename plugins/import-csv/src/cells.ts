import { jsonFile, type SpecRecord } from "railyard/plugin";

/** Undefined for what is not JSON, or too much of it. */
export function jsonList(cell: string) {
  try {
    const value: unknown = cell.startsWith("[") ? jsonFile({ path: "", text: () => cell }) : undefined;
    return Array.isArray(value) ? (value as unknown[]) : undefined;
  } catch {
    return undefined;
  }
}

const textOf = (item: unknown) => (typeof item === "string" ? item : JSON.stringify(item));

/** Items with commas in them are written as JSON. */
export const listIn = (cell: string) =>
  (jsonList(cell)?.map(textOf) ?? cell.split(/[,;\n]/)).map((item) => item.trim()).filter(Boolean);

export const listCell = (items: readonly string[]) =>
  items.some((item) => /[,;\n]|^\[/.test(item)) ? JSON.stringify(items) : items.join(", ");

/** A spreadsheet may write 12 as `12.0` and 10001 as `10,001`, and a person 12 as `#12`. */
export function plainKey(cell: string) {
  const key = cell.trim();
  return /^[1-9]\d{0,2}(?:[,.'\s]\d{3})+$/.test(key)
    ? key.replace(/\D/g, "")
    : key.replace(/^#?0*(0|[1-9]\d*)(?:[.,]0+)?$/, "$1");
}

/** One to a line, with or without a bullet. A line that is indented, or has no bullet where others do, goes on with the last. */
export function criteriaIn(cell: string, isOwn: boolean): NonNullable<SpecRecord["criteria"]> {
  const [bullet, labelled] = [
    /^(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?/,
    isOwn ? /^([\w.-]{1,20}): / : /^(AC-?\d{1,4})[:.)]\s+/,
  ];
  // Jira's editor puts a space before each bullet, and one space nests nothing.
  const lines = cell
    .split("\n")
    .map((line) => (!isOwn && line[0] === " " && bullet.test(line.slice(1)) ? line.slice(1) : line));
  const hasBullets = !isOwn && bullet.test(cell);
  const criteria: { id?: string; text: string }[] = [];
  for (const line of lines) {
    const last = criteria.at(-1);
    const goesOn = /^(?:\s|$)/.test(line) || (hasBullets && !bullet.test(line));
    if (last && goesOn) last.text += `\n${line.replace(/^ {1,2}/, "")}`;
    else {
      const text = line.replace(bullet, "");
      const [label = "", id] = labelled.exec(text) ?? [];
      criteria.push({ id, text: text.slice(label.length) });
    }
  }
  return criteria;
}
