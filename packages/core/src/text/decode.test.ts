import { expect, it } from "vitest";
import { decodeText } from "./decode.ts";

const TEXT = "“Café” – 5 €\nnext\n";
const wide = Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r\n")}`, "utf16le");

it.each([
  ["UTF-8 with a mark and old Mac line ends", Buffer.from(`\uFEFF${TEXT.replaceAll("\n", "\r")}`), false],
  ["UTF-16", wide, false],
  ["big-endian UTF-16", Buffer.from(wide).swap16(), false],
  ["Windows-1252", Buffer.from("\x93Caf\xe9\x94 \x96 5 \x80\r\nnext\n", "latin1"), true],
])("decodes %s", (_, bytes, isGuess) => {
  expect(decodeText(bytes)).toEqual({ text: TEXT, isGuess });
});
