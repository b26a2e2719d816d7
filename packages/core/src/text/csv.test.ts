import { expect, it } from "vitest";
import { csv } from "./csv.ts";

it("keeps text text, and leaves the unknown empty", () => {
  expect(csv([["=1+1", " @a", 'a,"b"\n', -1, null]])).toBe(`'=1+1,' @a,"a,""b""\n",-1,\r\n`);
});
