import { type ImportFile, jsonFile, type Reading, type Skipped } from "railyard/plugin";
import { z } from "zod";
import { ticketSchema, toRecord } from "./ticket.ts";

const storeSchema = z.object({
  schema_version: z.unknown().optional(),
  revision: z.number(),
  tickets: z.record(z.string(), z.unknown()),
});

export function readStore(files: readonly ImportFile[]): Reading {
  const [file] = files;
  if (!file || files.length > 1)
    throw new Error(`There are several of specrails' stores: ${files.map(({ path }) => path).join(", ")}. Choose one.`);
  const store = storeSchema.safeParse(jsonFile(file));
  if (!store.success)
    throw new Error(
      `${file.path} needs an object "tickets" and a number "revision" to be specrails' store. Check the file.`,
    );
  const { schema_version: given = "1.0" } = store.data;
  const version = typeof given === "string" ? given : JSON.stringify(given);
  if (!/^1(?:\.\d+)?$/.test(version))
    throw new Error(`${file.path} has the schema version ${version}. Railyard reads 1.0 to 1.5; check for an update.`);

  const skipped: Skipped[] = [];
  const tickets = Object.entries(store.data.tickets).flatMap(([key, ticket]) => {
    const where = `ticket ${key}`;
    const { data, error } = ticketSchema.safeParse(ticket);
    for (const { path, message } of error?.issues.slice(0, 1) ?? [])
      skipped.push({ where, reason: path.length > 0 ? `${path.join(".")}: ${message}.` : "It is not an object." });
    return data ? { where, ticket: { ...data, id: data.id ?? Number(key) } } : [];
  });
  // Every store has a ticket 1, but no two were made at the same moment.
  const keys = new Map(
    tickets.map(({ ticket }) => [ticket.id, `${ticket.id} of ${ticket.created_at ?? ticket.title}`]),
  );
  return {
    records: tickets.map(({ where, ticket }) => toRecord(ticket, where, (id) => keys.get(id) ?? `${id}`)),
    skipped,
    notes:
      Number(version.slice(2)) > 5
        ? [`The schema version ${version} is newer than 1.5. What it adds is kept as text.`]
        : [],
  };
}
