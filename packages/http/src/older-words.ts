// Requests written for specrails-desktop keep working: its words for things are translated here, and nowhere else.

/** Other paths of an operation, by its name. */
export const olderPaths: Record<string, string> = {
  setRailSpecs: "/projects/:projectId/rails/:railIndex/tickets",
  setRailProvider: "/projects/:projectId/rails/:railIndex/engine",
};

const FIELDS = new Map([
  ["ticketIds", "specIds"],
  ["tickets", "specIds"],
  ["aiEngine", "provider"],
  ["reasoning_effort", "effort"],
]);

const LOOPS = new Map([
  ["batch-implement", "implement"],
  ["factory:batch", "implement"],
  ["factory:sdd-quick-openspec", "quick-openspec"],
  ["ultracode", "freestyle"],
  ["factory:ultracode", "freestyle"],
]);

export function translate(name: string, body: Record<string, unknown>) {
  if (!/Rail/.test(name)) return body;
  const entries = Object.entries(body).flatMap(([older, value]) => {
    const key = FIELDS.get(older) ?? older;
    // In a launch, null means "not chosen".
    if (value === null && name === "launchRail") return [];
    const namesLoop = (key === "mode" || key === "loopId") && typeof value === "string";
    return [[key, namesLoop ? (LOOPS.get(value) ?? value.replace(/^factory:/, "")) : value] as const];
  });
  return Object.fromEntries(entries);
}
