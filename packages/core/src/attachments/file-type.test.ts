import fc from "fast-check";
import { expect, it } from "vitest";
import { isRefusal } from "../errors.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { judgeFile } from "./file-type.ts";

const judged = (name, content, encoding = "latin1") => {
  const result = judgeFile(name, Buffer.from(content, encoding));
  return isRefusal(result) ? result.message : `${result.name} ${result.mediaType}`;
};

it("takes files as people save them", () => {
  expect(judged("C:\\Users\\me\\Screen Shot.PNG", "\x89PNG\r\n\x1a\n")).toBe("Screen Shot.png image/png");
  expect(judged("saved.jpg", "RIFF\n\0\0\0WEBP")).toBe("saved.webp image/webp");
  expect(judged("prices.csv", "Größe;Preis\r\n")).toBe("prices.csv text/csv");
  expect(judged("export.txt", "\ufeffa\tb", "utf16le")).toBe("export.txt text/plain");
  expect(judged("book.xlsx", "PK\x03\x04\0xl/workbook.xml")).toMatch(/spreadsheetml/);
});

it("refuses by name, by content and by size, and says which", () => {
  expect(judged("logo.svg", "<svg/>")).toMatch(/^logo.svg cannot be attached. Save it as one of: jpg/);
  expect(judged("page.png", "<html></html>")).toMatch(/does not hold what a .png file does/);
  expect(judged("tool.txt", "\x7fELF\0\0")).toMatch(/does not hold/);
  expect(judged("letter.xlsx", "PK\x03\x04\0word/document.xml")).toMatch(/does not hold/);
  expect(judged("notes.txt", "")).toMatch(/is empty/);
  expect(judged("big.txt", "a".repeat(10 * 1024 * 1024 + 1))).toMatch(/larger than 10 MiB/);
});

it("carries any bytes, and makes one short line without folders of any name", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), fc.uint8Array(), (stem, bytes) => {
      expect(fromBase64(toBase64(bytes))).toEqual(bytes);
      expect(judged(`../${stem}.txt`, "a")).toMatch(/^[^/\\\n]{0,100}\.txt text\/plain$/);
    }),
    { seed: 9 },
  );
});
