import { createHash } from "node:crypto";

const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Characters that look random and depend only on the seed, so that no file here holds anything like a credential. */
export const noise = (seed, length, alphabet = ALPHANUMERIC) =>
  [...createHash("shake256", { outputLength: length }).update(`${seed}`).digest()]
    .map((byte) => alphabet[byte % alphabet.length])
    .join("");

export const githubToken = (seed = "token") => ["ghp", noise(seed, 36)].join("_");
