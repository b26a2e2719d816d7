export { tokens, workers } from "./access.ts";
export { connections, links, outbox, syncs } from "./connections.ts";
export { autopilots, deliveries, rails } from "./deliveries.ts";
export { events } from "./events.ts";
export { calls, quotas, turns } from "./ledger.ts";
export { missionEntries, missions } from "./missions.ts";
export {
  blueprints,
  constants,
  customAgents,
  loops,
  mcpChecks,
  profiles,
  projects,
  settings,
  sites,
} from "./projects.ts";
export { attempts, finishRequests, frozenRuns, messages, receipts, repairs, runs } from "./runs.ts";
export { addenda, attachments, origins, specs, writings } from "./specs.ts";
export { chronicles, explanations, fileChanges } from "./stories.ts";
