import { InvalidArgumentError, Option } from "commander";

export const jsonOption = () => new Option("--json", "print the result as one line of JSON");
export const repoOption = () =>
  new Option("--repo <dir>", "the repository (default: the one around the current folder)");

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export function amountUsd(text: string) {
  const amount = Number(text.replace(/^\$/, ""));
  if (Number.isFinite(amount) && amount > 0) return amount;
  throw new InvalidArgumentError("Give an amount of dollars above zero, such as 2.50.");
}

export function positive(text: string) {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above zero.");
}

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

/** What is not JSON is text. */
export function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** For a NAME=VALUE option that may be repeated. */
export function assignment(text: string, earlier: Record<string, unknown> | undefined) {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError("Give NAME=VALUE.");
  return { ...earlier, [name]: fromJson(value) };
}

export function specNumber(text: string) {
  if (/^#?[1-9]\d{0,14}$/.test(text)) return Number(text.replace("#", ""));
  throw new InvalidArgumentError("Give a spec's number. `railyard specs` lists them.");
}

export const specNumbers = (text: string, earlier: number[] = []) => [
  ...earlier,
  ...text.split(",").map((one) => specNumber(one.trim())),
];

export interface JsonOptions {
  json?: boolean;
}
