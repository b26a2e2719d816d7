import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

export const sha256Of = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

/** SHA-256 of a value's JSON. */
export const digest = (value: unknown) => sha256Of(JSON.stringify(value));
