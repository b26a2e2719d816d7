import { InvalidArgumentError, Option } from "commander";

export const jsonOption = () => new Option("--json", "print the result as one line of JSON");
export const repoOption = () =>
  new Option("--repo <dir>", "the repository (default: the one around the current folder)");

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (text: string) => {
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

/** Undefined if the text is not NAME=VALUE. */
export function nameAndValue(text: string) {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  return name === undefined || value === undefined ? undefined : ([name, value] as const);
}

/** For a NAME=VALUE option that may be repeated. */
export function assignment(text: string, earlier: Record<string, unknown> | undefined) {
  const pair = nameAndValue(text);
  if (!pair) throw new InvalidArgumentError("Give NAME=VALUE.");
  return { ...earlier, [pair[0]]: fromJson(pair[1]) };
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
