import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256 of a value's JSON. */
export const digest = (value: unknown) => bytesToHex(sha256(utf8ToBytes(JSON.stringify(value))));
