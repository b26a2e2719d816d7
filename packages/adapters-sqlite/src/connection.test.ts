import { readFileSync, writeFileSync } from "node:fs";
import Database from "libsql";
import { expect, it } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { connect } from "./connection.ts";
import { listBackups } from "./restore.ts";

const first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";

function contents(path) {
  const database = new Database(path);
  const [[version]] = database.prepare("PRAGMA user_version").raw().all();
  const notes = database.prepare("SELECT * FROM notes").raw().all();
  database.close();
  return { version, notes };
}

function firstFormat() {
  const path = scratch().file("data.db");
  connect(path, [first]).file.close();
  return path;
}

it("backs up before a migration, and only then", () => {
  const path = firstFormat();
  expect(listBackups(path)).toEqual([]);
  for (const _ of [1, 2]) connect(path, [first, "UPDATE notes SET text = 'migrated'"]).file.close();
  expect(listBackups(path).map(contents)).toEqual([{ version: 1, notes: [["kept"]] }]);
  expect(contents(path)).toEqual({ version: 2, notes: [["migrated"]] });
});

it("leaves the database as it was if a migration fails half way", () => {
  const path = firstFormat();
  expect(() => connect(path, [first, "DELETE FROM notes", "SELECT * FROM missing"])).toThrow(/missing/);
  expect(contents(path)).toEqual({ version: 1, notes: [["kept"]] });
});

it.each([
  ["is text", () => Buffer.from("Dear diary\n".repeat(1000))],
  ["is cut short", (bytes) => bytes.subarray(0, 5000)],
  ["has a page overwritten", (bytes) => bytes.fill(0xff, 4096)],
])("refuses a database that %s, names the remedy, and writes nothing to it", (_, spoil) => {
  const path = firstFormat();
  const spoilt = spoil(readFileSync(path));
  writeFileSync(path, spoilt);
  expect(() => connect(path, [first, "DELETE FROM notes"])).toThrow(/is damaged.*railyard backup restore/);
  expect(readFileSync(path).equals(spoilt)).toBe(true);
});
