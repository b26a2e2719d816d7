import { expect, it } from "vitest";
import { isPrivate } from "./address.ts";

it("takes only addresses on the internet for public", () => {
  const inside =
    "0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.0.1 172.31.0.1 192.168.1.1 :: ::1 fd00::1 fe80::1 ::ffff:10.0.0.1 64:ff9b::a00:1";
  expect(inside.split(" ").filter((address) => !isPrivate(address))).toEqual([]);
  expect(["172.32.0.1", "93.184.216.34", "2606:2800:220:1::1"].filter(isPrivate)).toEqual([]);
});
