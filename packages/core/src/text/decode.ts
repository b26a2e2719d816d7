/** Bytes 0x80 to 0x9F. Node 20 decodes them as Latin-1 whatever it is asked, which loses quotes, dashes and the euro. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

function decode(bytes: Uint8Array) {
  const marked = (first: number, second: number) => bytes[0] === first && bytes[1] === second;
  const encoding = marked(0xff, 0xfe) ? "utf-16le" : marked(0xfe, 0xff) ? "utf-16be" : "utf-8";
  try {
    return { text: new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes), isGuess: false };
  } catch {
    const text = new TextDecoder("windows-1252")
      .decode(bytes)
      .replace(/^ï»¿/, "")
      .replace(/[\u0080-\u009f]/g, (one) => WINDOWS_1252.charAt(one.charCodeAt(0) - 0x80));
    return { text, isGuess: true };
  }
}

/** Without a byte-order mark, and with LF for every kind of line end. */
export const plainLines = (text: string) => text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");

/** A file that a person saved: UTF-16 where a byte-order mark says so, else UTF-8, else, as a guess, Windows-1252. */
export function decodeText(bytes: Uint8Array) {
  const { text, isGuess } = decode(bytes);
  return { text: plainLines(text), isGuess };
}

export const guessedEncoding = (name: string) =>
  `${name} is not UTF-8, so it was read as Windows-1252. If its letters look wrong, save it as UTF-8.`;
