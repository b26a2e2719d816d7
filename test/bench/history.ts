import { join } from "node:path";
import Database from "libsql";
import { expect } from "vitest";
import { claudeStub, STUB_TOOLS } from "../support/claude-stub.ts";
import { served } from "./served.ts";

const [UNDECIDED, DAYS, OPEN_SHARE] = [10, 29, 0.2];
const PRIORITIES = ["critical", "high", "medium", "low"];
const OF_A_RUN = ["frozen_runs", "attempts", "calls", "turns", "receipts", "chronicles", "file_changes", "events"];

/** Copies the rows of the first run, its delivery and its spec, under other ids and at other times. */
function multiply(path, { runId, deliveryId }, size) {
  const db = new Database(path);
  const rowsOf = (table, column, value) =>
    db
      .prepare(`select * from ${table} where ${column} = ?`)
      .all([value])
      .map((row) => [table, row]);
  const inserts = new Map();
  function insert(table, row) {
    const names = Object.keys(row);
    const text = `insert into ${table} ("${names.join('","')}") values (${names.map(() => "?").join()})`;
    inserts.set(table, inserts.get(table) ?? db.prepare(text));
    inserts.get(table).run(Object.values(row));
  }
  const [[, spec]] = rowsOf("specs", "id", 1);
  const model = [
    ...rowsOf("deliveries", "id", deliveryId),
    ...rowsOf("runs", "id", runId),
    ...OF_A_RUN.flatMap((table) => rowsOf(table, "run_id", runId)),
  ];
  const count = (table) => db.prepare(`select count(*) as total from ${table}`).get().total;
  const [first, done] = [count("specs") + 1, Math.round(size.specs * (1 - OPEN_SHARE))];
  const copies = Math.ceil((size.attempts - count("attempts")) / rowsOf("attempts", "run_id", runId).length);

  db.exec("BEGIN");
  for (let id = first; id <= size.specs; id++)
    insert("specs", {
      ...spec,
      id,
      title: `Spec number ${id}`,
      description: "What it should do, and why. ".repeat(40),
      status: id <= done ? "done" : "todo",
      priority: PRIORITIES[id % 4],
      labels: JSON.stringify([`area-${id % 20}`, `kind-${id % 3}`]),
      prerequisites: JSON.stringify(id % 5 === 0 ? [id - 1] : []),
    });
  for (let copy = 0; copy < copies; copy++) {
    const earlier = ((copies - copy) / copies) * DAYS * 86_400_000;
    const specIds = `[${first + (copy % (done - first + 1))}]`;
    const renamed = (text) =>
      text
        .replaceAll(/\b([a-z]+)_\w{5}(\w{5})\b/g, (id, kind, end) =>
          ["run", "att", "call", "rcpt", deliveryId.split("_")[0]].includes(kind)
            ? `${kind}_${end}${String(copy).padStart(5, "0")}`
            : id,
        )
        .replace(/^\d{4}-\S+Z$/, (at) => new Date(Date.parse(at) - earlier).toISOString())
        .replaceAll(/(^|"specIds":)\[1\]/g, `$1${specIds}`);
    for (const [table, row] of model) {
      const values = Object.entries(row).map(([name, value]) => [
        name,
        typeof value === "string" ? renamed(value) : value,
      ]);
      insert(table, { ...Object.fromEntries(values), ...(table === "events" && { id: null }) });
    }
  }
  db.exec("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
  const made = { specs: count("specs"), attempts: count("attempts"), runs: count("runs"), calls: count("calls") };
  db.close();
  return made;
}

/**
 * A stopped server's data folder. Its history is one real, merged `implement` run with a repair, copied over the last
 * thirty days, so that all of it counts on the spend page. Ten more real runs wait for a decision.
 */
export async function withHistory(size) {
  const y = await served({ tools: STUB_TOOLS, prepare: (box) => claudeStub(box) });
  const merged = await y.run({ provider: "claude", checks: ["check-greeting"] });
  expect(await y.decide(merged, "merge-local")).toBe("merged");
  await y.untilTidy();
  const specs = Array.from({ length: UNDECIDED }, (_, index) => `Task ${index}`);
  await y.runAll({ agent: "echo $PWD >made.txt", specs });
  await y.server.stop();
  const database = join(y.box.env.RAILYARD_HOME, "railyard.db");
  return { ...y, database, size: size && multiply(database, merged, size) };
}
