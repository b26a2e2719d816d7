import { plainText } from "@railyard/core/api";
import picocolors from "picocolors";

export const colours = picocolors.createColors(
  Boolean(process.stdout.isTTY && process.stderr.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb",
);

/** Results go to standard output. Text from users and agents must have passed through `plainText`. */
export const print = (text: string) => void process.stdout.write(`${text}\n`);

/** Progress and errors go to standard error. */
export const note = (text: string) => void process.stderr.write(`${text}\n`);

export const printJson = (value: unknown) => print(JSON.stringify(value));

export const indent = (text: string, spaces: number) => text.replace(/^(?=.)/gm, " ".repeat(spaces));

/** Aligned columns. The last one is left ragged. */
export function table(rows: string[][]) {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const pad = (row: string[]) =>
    row.map((cell, column) => cell.padEnd(column < row.length - 1 ? (widths[column] ?? 0) : 0));
  return rows.map((row) => pad(row).join("  ").trimEnd()).join("\n");
}

export const minute = (time: string) => `${time.slice(0, 16).replace("T", " ")} UTC`;

export function duration(milliseconds: number) {
  const seconds = milliseconds / 1000;
  if (seconds < 10) return `${seconds.toFixed(1)}s`;
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole}s` : `${Math.floor(whole / 60)}m${String(whole % 60).padStart(2, "0")}s`;
}

/** A labelled line of a report. Further lines stay below the first. */
export const field = (name: string, value: string) =>
  `  ${colours.dim(name.padEnd(9))}${indent(plainText(value), 11).trimStart()}`;
