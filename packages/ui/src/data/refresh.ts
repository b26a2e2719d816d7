import type { RailyardEvent, RunDetail } from "@railyard/core/api";
import type { Query } from "@tanstack/query-core";
import { type OperationName, queries } from "./api.ts";

const BATCH_MS = 60;

const OVERVIEWS = ["getInbox", "getBoard", "checkLaunch"] as const;
const RUNS = [...OVERVIEWS, "listRuns", "getRun", "diagnoseRun", "readEvidence", "recoverRun", "planResume"] as const;
const DELIVERIES = ["listDeliveries", "getDelivery", "getPacket", "listChanges", "getChecksOffer"] as const;
const STORIES = ["listChangedFiles", "getFileStory", "getFileChange"] as const;
const PLANS = ["getAutopilot", "getSpecGraph"] as const;
const LOOPS = ["listLoops", "getLoop", "getLoopVocabulary", "planLaunch"] as const;

/** What an event outdates, by the first word of its type. */
const OUTDATES: Record<string, readonly OperationName[]> = {
  project: ["listProjects", "getProject"],
  spec: [
    ...OVERVIEWS,
    ...PLANS,
    "searchSpecs",
    "getSpec",
    "getSpecIssue",
    "listAddenda",
    "listWritings",
    "getMission",
    "getBlueprint",
  ],
  blueprint: ["listBlueprints", "getBlueprint"],
  autopilot: ["listAutopilots", "getAutopilot"],
  writing: ["listWritings", "getSpecIssue"],
  attachment: ["listAttachments"],
  rail: [...PLANS, "getBoard", "checkLaunch"],
  mission: ["listMissions", "getMission", "readProcessLog"],
  worker: ["listWorkers"],
  run: [
    ...RUNS,
    ...PLANS,
    "listWorkers",
    "getSteering",
    "getDelivery",
    "listDeliveries",
    "compareProfiles",
    "getChecksOffer",
  ],
  step: [...RUNS, "getSteering", "getDelivery"],
  "runtime-recovery": RUNS,
  call: [...OVERVIEWS, "listRuns", "getRun", "getCost", "getAutopilot", "getFileChange"],
  delivery: [...RUNS, ...DELIVERIES, ...PLANS, ...STORIES, "getDiskUse", "getCost", "getMission"],
  provider: ["listProviders", "getInbox"],
  plugin: ["listPlugins", "listConnections", "listImporters", "listProviders", "checkProviders", ...LOOPS],
  loop: LOOPS,
  connection: ["listConnections", "getInbox", "listOutbox", "getTracker", "getSpecIssue"],
  settings: [
    ...PLANS,
    "getLoop",
    "getSettings",
    "getSandbox",
    "getChecksOffer",
    "planLaunch",
    "listProviders",
    "checkProviders",
    "getCost",
    "getInbox",
    "listProfiles",
    "listMcpServers",
  ],
  profile: ["listProfiles", "listAgents", "getAgent", "planLaunch"],
  agent: ["listAgents", "getAgent"],
  mcp_server: ["listMcpServers"],
  token: ["listTokens", "listWorkers"],
  terminal: ["listTerminals"],
};

const due = new Set<Query>();
let timer: number | undefined;

/** A fetch that is under way may have been answered before the event. It is left to finish, and then made again. */
function flush() {
  timer = undefined;
  for (const query of due) {
    if (query.state.fetchStatus === "fetching") continue;
    due.delete(query);
    void queries.invalidateQueries({ queryKey: query.queryKey, exact: true });
  }
  if (due.size > 0) timer = setTimeout(flush, BATCH_MS);
}

/** Asks again for the answers that are on screen, and drops the others, so that no page opens on what is known to be old. */
export function refresh(isOutdated: (name: OperationName, input: Record<string, unknown>) => boolean = () => true) {
  for (const query of queries.getQueryCache().getAll()) {
    const [name, input = {}] = query.queryKey as [OperationName, Record<string, unknown>?];
    if (query.meta?.once || !isOutdated(name, input)) continue;
    if (query.getObserversCount() > 0) due.add(query);
    else queries.getQueryCache().remove(query);
  }
  timer ??= setTimeout(flush, BATCH_MS);
}

export function refreshFor(event: RailyardEvent) {
  const names = OUTDATES[event.type.split(".")[0] ?? ""] ?? [];
  // A run shows its parts, whose events carry their own ids.
  const showsPart = (runId: unknown) =>
    queries
      .getQueriesData<RunDetail>({ queryKey: ["getRun"] })
      .some(([, run]) => run?.runId === runId && run?.parts.some((part) => part.runId === event.runId)) ||
    event.data.parentId === runId;
  const differs = (asked: unknown, about: string | null) => asked !== undefined && about !== null && asked !== about;
  refresh(
    (name, { projectId, runId }) =>
      names.includes(name) &&
      !differs(projectId, event.projectId) &&
      (!differs(runId, event.runId) || showsPart(runId)),
  );
}
