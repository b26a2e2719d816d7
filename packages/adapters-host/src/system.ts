import { randomInt } from "node:crypto";
import type { Clock, Ids, Logger } from "@railyard/core";

/** Without the letters that are mistaken for digits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH = 10;

let latest = { ms: 0, text: "" };

export const systemClock: Clock = {
  // Every line of a log asks, and writing a date takes as long as writing the line.
  now() {
    const ms = Date.now();
    if (ms !== latest.ms) latest = { ms, text: new Date(ms).toISOString() };
    return latest.text;
  },
  after(milliseconds, callback) {
    const timer = setTimeout(callback, milliseconds).unref();
    return () => clearTimeout(timer);
  },
};

export const randomIds: Ids = {
  next: (prefix) =>
    `${prefix}_${Array.from({ length: ID_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("")}`,
};

export const consoleLogger: Logger = {
  error: (message, cause) => console.error(`${systemClock.now()} ${message}`, cause ?? ""),
};
