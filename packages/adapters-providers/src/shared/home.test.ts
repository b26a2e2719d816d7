import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/scratch.ts";
import { writePrivate } from "./files.ts";
import { clearHome, linkInto } from "./home.ts";

it("follows no link that a program has left in its session's home", () => {
  const box = scratch();
  writeFiles(box.root, { "mine/settings.json": "Mine", "user/settings.json": "", "session/kept": "" });
  for (const name of ["cleared", "linked"]) symlinkSync(box.file("mine"), box.file(`session/${name}`));
  symlinkSync(box.file("mine/settings.json"), box.file("session/policy.new"));
  clearHome(box.file("session/cleared"), ["settings.json"]);
  linkInto(box.file("session/linked"), [box.file("user/settings.json")]);
  writePrivate(box.file("session/policy"), "Railyard's");
  expect(readdirSync(box.file("mine"))).toEqual(["settings.json"]);
  expect(readFileSync(box.file("mine/settings.json"), "utf8")).toBe("Mine");
});
