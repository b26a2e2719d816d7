import { randomInt } from "node:crypto";
import type { Clock, Ids, Logger } from "@railyard/core";

/** Without the letters that are mistaken for digits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH = 10;

export const systemClock: Clock = {
  now: () => new Date().toISOString(),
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
