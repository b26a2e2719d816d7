import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { refuse, type Safe } from "@railyard/core";

const CIPHER = "aes-256-gcm";
const [KEY_BYTES, NONCE_BYTES, TAG_BYTES] = [32, 12, 16];

/** The key is made when the first secret is sealed. */
export function fileSafe(file: string): Safe {
  function key() {
    const bytes = Buffer.from(readFileSync(file, "utf8").trim(), "base64");
    if (bytes.length === KEY_BYTES) return bytes;
    throw refuse("invalid_connection", `${file} is damaged. Restore it, or delete it and give the secrets again.`);
  }

  return {
    seal(text) {
      if (!existsSync(file)) {
        writeFileSync(`${file}.new`, randomBytes(KEY_BYTES).toString("base64"), { mode: 0o600, flush: true });
        renameSync(`${file}.new`, file);
      }
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key(), nonce);
      const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
      return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
    },
    open(sealed) {
      const bytes = Buffer.from(sealed, "base64");
      try {
        const decipher = createDecipheriv(CIPHER, key(), bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
        return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]).toString();
      } catch {
        return null;
      }
    },
  };
}
