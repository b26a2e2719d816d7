import { expect, it } from "vitest";
import { sharing } from "./sharing.ts";

it("gives nobody an answer that was begun before they asked, and makes one for all who waited", async () => {
  const shared = sharing();
  let asked = 0;
  const ask = (key = "a") => shared(key, async () => ++asked);
  expect(await Promise.all([ask(), ask(), ask(), ask("b")])).toEqual([1, 3, 3, 2]);
  expect(await ask()).toBe(4);

  const failing = shared("c", () => Promise.reject(new Error("No")));
  expect(await Promise.allSettled([failing, ask("c")])).toMatchObject([{ status: "rejected" }, { value: 5 }]);
});
