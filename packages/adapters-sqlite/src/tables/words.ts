import { type SQL, sql } from "drizzle-orm";

export const wordsIn = (text: string) => text.split(/\s+/).filter(Boolean);

/** SQLite folds the case of ASCII letters alone, so each letter is given to `glob` in both of its cases. */
const patternOf = (word: string) =>
  `*${word.replace(/[*?[]|\p{L}/gu, (one) => {
    const cases = [one, one.toLowerCase(), one.toUpperCase()].filter((form) => /^.$/u.test(form));
    return `[${[...new Set(cases)].join("")}]`;
  })}*`;

/** In any case of its letters. */
export const contains = (text: SQL, word: string) =>
  /^[ -~]*$/.test(word)
    ? sql`${text} like ${`%${word.replace(/[%_\\]/g, "\\$&")}%`} escape '\\'`
    : sql`${text} glob ${patternOf(word)}`;
