import type { NewEvent, Transaction } from "@railyard/core";
import type { Db } from "../connection.ts";
import { autopilotTable } from "./autopilots.ts";
import { blueprintTables } from "./blueprints.ts";
import { connectionTables } from "./connections.ts";
import { deliveryTables } from "./deliveries.ts";
import { eventTable } from "./events.ts";
import { ledgerTables } from "./ledger.ts";
import { loopTables } from "./loops.ts";
import { missionTables } from "./missions.ts";
import { originTable } from "./origins.ts";
import { profileTables } from "./profiles.ts";
import { projectTables } from "./projects.ts";
import { runTables } from "./runs.ts";
import { specTables } from "./specs.ts";
import { storyTables } from "./stories.ts";
import { summariesOf } from "./summaries.ts";
import { tokenTable } from "./tokens.ts";
import { trackerTables } from "./trackers.ts";
import { workerTable } from "./workers.ts";
import { writingTables } from "./writings.ts";

export function tablesOf(db: Db, onEvent: (event: NewEvent) => void): Transaction {
  const summaries = summariesOf(db);
  return {
    ...projectTables(db),
    ...blueprintTables(db),
    ...loopTables(db),
    ...profileTables(db),
    ...specTables(db),
    ...writingTables(db),
    ...deliveryTables(db, summaries),
    ...runTables(db),
    ...ledgerTables(db, summaries),
    ...missionTables(db),
    ...connectionTables(db),
    ...trackerTables(db),
    ...tokenTable(db),
    ...eventTable(db, onEvent),
    autopilots: autopilotTable(db),
    origins: originTable(db),
    stories: storyTables(db),
    workers: workerTable(db),
  };
}
