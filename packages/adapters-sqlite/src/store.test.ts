import Database from "libsql";
import { expect, it, onTestFinished } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { lockFile, sqliteStore } from "./index.ts";

const at = "2026-01-01T00:00:00.000Z";
const project = {
  id: "p",
  name: "'; DROP TABLE projects; --",
  repositories: [{ id: "r", name: "a", path: "/a", gitDir: "/a/.git" }],
  createdAt: at,
};
const event = { type: "project.added", at, projectId: "p", runId: null, data: {} };

function open(path = scratch().file("it's.db")) {
  const store = sqliteStore(path);
  onTestFinished(() => store.close());
  return store;
}

it("keeps what was committed across a reopening", () => {
  const path = scratch().file("data.db");
  const first = sqliteStore(path);
  first.write((tx) => tx.projects.put(project));
  first.close();
  expect(open(path).read.projects.all()).toEqual([project]);
});

it("commits state and events together or not at all, and tells listeners only afterwards", () => {
  const store = open();
  const heard = [];
  store.onEvents((events) => heard.push([events, store.read.projects.all().length]));
  const change = (tx) => {
    tx.projects.put(project);
    tx.events.append(event);
  };
  const failing = (tx) => {
    change(tx);
    throw new Error("midway");
  };
  expect(() => store.write(failing)).toThrow("midway");
  expect(() => store.write(async (tx) => change(tx))).toThrow("asynchronous");
  expect([heard, store.read.projects.all(), store.read.events.lastId()]).toEqual([[], [], 0]);
  store.write(change);
  expect(heard).toEqual([[[event], 1]]);
});

it("enforces references, and survives a value that libsql cannot bind", () => {
  const store = open();
  const rail = { projectId: "nowhere", railIndex: 0, name: null, provider: null, specIds: [] };
  expect(() => store.write((tx) => tx.rails.put(rail))).toThrow(/FOREIGN KEY/);
  expect(() => store.read.projects.get(new Date())).toThrow("cannot be bound");
  expect(store.read.projects.get(true)).toBeUndefined();
});

it("refuses a database from a newer version", () => {
  const path = scratch().file("data.db");
  const newer = new Database(path);
  newer.exec("PRAGMA user_version=999");
  newer.close();
  expect(() => sqliteStore(path)).toThrow(expect.objectContaining({ code: "database_too_new" }));
});

it("gives a lock to one holder at a time", () => {
  const path = scratch().file("lock");
  const release = lockFile(path);
  expect(lockFile(path)).toBeUndefined();
  release();
  const again = lockFile(path);
  expect(again).toBeTypeOf("function");
  again();
});

it("gives each reader a value of its own, and takes a later put for the row with the same key", () => {
  const store = open();
  store.write((tx) => tx.projects.put(project));
  for (let reads = 0; reads < 3; reads++) expect(store.read.projects.get("p").repositories.splice(0)).toHaveLength(1);
  const changed = { ...project, name: "Other", repositories: [{ id: "s", name: "b", path: "/b", gitDir: "/b/.git" }] };
  store.write((tx) => tx.projects.put(changed));
  expect(store.read.projects.all()).toEqual([changed]);
});
