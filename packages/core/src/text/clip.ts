/** The start of `text`, at most `limit` characters with the ellipsis. */
export const clip = (text: string, limit: number) =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;

/** The end of `text`, at most `limit` characters with the ellipsis. */
export const clipStart = (text: string, limit: number) =>
  text.length <= limit ? text : `…${text.slice(text.length - limit + 1)}`;

export const firstLine = (text: string) => text.trim().split("\n", 1)[0] ?? "";

/** "a, b, c and 4 more" */
export const listSome = (items: readonly string[], most = 5, separator = ", ") =>
  items.slice(0, most).join(separator) + (items.length > most ? ` and ${items.length - most} more` : "");

export const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
