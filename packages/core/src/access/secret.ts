import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

/** 256 bits cannot be guessed, so a fast hash without a salt is enough to store one. */
export const newSecret = () => bytesToHex(randomBytes(32));
