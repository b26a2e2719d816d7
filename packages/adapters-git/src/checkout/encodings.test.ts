import fc from "fast-check";
import { expect, it } from "vitest";
import { decode, encode } from "./encodings.ts";

it("reads back any text in each Unicode encoding", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "\r\n", "語", "🚂") });
  fc.assert(
    fc.property(text, fc.constantFrom("utf-8", "utf-8-bom", "utf-16le", "utf-16be"), (one, encoding) => {
      expect(decode(encode(one, encoding))).toEqual({ text: one, encoding });
    }),
    { seed: 11 },
  );
});

it("keeps the bytes of an older encoding, and takes no binary file for text", () => {
  const bytes = Buffer.from([0x63, 0xe9, 0x80, 0x0a]);
  expect(encode(decode(bytes).text, decode(bytes).encoding)).toEqual(bytes);
  expect(encode("語", "latin1")).toBeUndefined();
  for (const hex of ["89504e470d0a1a0a0000", "fffe000041000000", "fffe00d8", "ff0201"])
    expect(decode(Buffer.from(hex, "hex"))).toBeUndefined();
});
